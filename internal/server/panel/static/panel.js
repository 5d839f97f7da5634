// The pages work without this. It shows times in the reader's zone, and keeps live pages fresh.
"use strict";

const every = 3000;

function localise(root) {
  for (const time of root.querySelectorAll("time")) {
    const clock = { hour: "2-digit", minute: "2-digit" }, date = { month: "short", day: "numeric" };
    const parts = { clock, date, day: { weekday: "short", ...clock } }[time.dataset.show] ?? { year: "numeric", ...date, ...clock };
    time.title = time.textContent;
    time.textContent = new Date(time.dateTime).toLocaleString([], parts);
  }
}

async function refresh() {
  const answer = await fetch(location.href);
  if (answer.redirected || answer.status === 403) {
    location.reload();
    return;
  }
  if (!answer.ok) throw new Error(answer.statusText);
  // The fetched page is read inside an inert template, where its base address has no effect.
  const page = document.createElement("template");
  page.innerHTML = await answer.text();
  localise(page.content);
  for (const part of document.querySelectorAll(".live")) {
    const fresh = page.content.getElementById(part.id);
    const inUse = part.contains(document.activeElement) || part.contains(getSelection().anchorNode) && !getSelection().isCollapsed;
    if (fresh && !inUse && !fresh.isEqualNode(part)) part.replaceWith(fresh);
  }
}

async function keepFresh() {
  if (!document.hidden) {
    document.getElementById("stale").hidden = await refresh().then(() => true, () => false);
  }
  setTimeout(keepFresh, every);
}

localise(document);
document.querySelector("header [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
if ("live" in document.body.dataset) setTimeout(keepFresh, every);
