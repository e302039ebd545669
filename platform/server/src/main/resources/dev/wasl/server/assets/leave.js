// Goes on to the gateway, and leaves no entry in the history for the back button to get stuck on.
const checkout = document.getElementById("checkout");
if (checkout instanceof HTMLFormElement) {
  HTMLFormElement.prototype.submit.call(checkout); // A field named "submit" hides the form's own method.
} else {
  location.replace(checkout.href);
}
