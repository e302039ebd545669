// Looks at the page's address again, ever less often, and goes there once it has another state or leads elsewhere.
const { url, state } = document.currentScript.dataset;

async function hasChanged() {
  const answer = await fetch(url, { redirect: "manual", signal: AbortSignal.timeout?.(15000) });
  if (!answer.ok) {
    return answer.type === "opaqueredirect";
  }
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  return page.querySelector("script[data-state]")?.dataset.state !== state;
}

async function look() {
  if (!document.hidden && (await hasChanged().catch(() => false))) {
    location.replace(url);
    await new Promise(() => {}); // Looking again would restart the journey to a slow site.
  }
}

function lookAfter(delay) {
  setTimeout(() => look().then(() => lookAfter(Math.min(delay * 1.25, 4000))), delay);
}

lookAfter(400);
document.addEventListener("visibilitychange", look);
