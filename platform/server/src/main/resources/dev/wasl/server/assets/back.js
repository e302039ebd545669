const back = document.getElementById("back");
back.hidden = history.length < 2;
back.addEventListener("click", () => history.back());
