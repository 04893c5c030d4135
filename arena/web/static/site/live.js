// Keeps a page up to date: fetches it again, and swaps those data-live elements that changed.
// It also puts times into the reader's zone.
{
  const main = document.querySelector("main");
  const regionsOf = (root) => [...root.querySelectorAll("[data-live]")];
  const idsOf = (root) => regionsOf(root).map((region) => region.id).join();
  const served = new Map(regionsOf(main).map((region) => [region.id, region.outerHTML]));
  const FOCUSABLE = "a, summary, button, [tabindex]";

  const inReadersZone = new Intl.DateTimeFormat("en-GB", {
    ...{ day: "numeric", month: "short", year: "numeric" },
    ...{ hour: "2-digit", minute: "2-digit", timeZoneName: "short" },
  });
  const localise = (root) => {
    for (const time of root.querySelectorAll("time[data-local]")) {
      time.textContent = inReadersZone.format(new Date(time.dateTime));
    }
  };

  let freshAt = new Date();
  const markStale = (why) => {
    const notice = document.getElementById("stale");
    const since = freshAt.toLocaleTimeString("en-GB", { timeStyle: "short" });
    const text = why ? `${why} This page is as it was at ${since}, and keeps trying.` : "";
    if (notice.textContent !== text) notice.textContent = text;
    notice.hidden = !why;
    if (!why) freshAt = new Date();
  };

  // The reader keeps their focus, their scrolling and whatever they have unfolded.
  const swap = (old, fresh) => {
    const paired = (selector) => {
      const counterparts = fresh.querySelectorAll(selector);
      const pairs = [...old.querySelectorAll(selector)].map((each, i) => [each, counterparts[i]]);
      return pairs.filter(([, counterpart]) => counterpart);
    };
    const focus = paired(FOCUSABLE).find(([was]) => was === document.activeElement)?.[1];
    const scrolls = paired(".scroller").map(([was, now]) => [now, was.scrollLeft]);
    for (const [was, now] of paired("details")) now.open = was.open;
    localise(fresh);
    old.replaceWith(fresh);
    for (const [scroller, left] of scrolls) scroller.scrollLeft = left;
    focus?.focus({ preventScroll: true });
  };

  const refresh = async () => {
    const response = await fetch(location.href, { signal: AbortSignal.timeout(30_000) });
    if (response.status >= 500) return markStale("The results cannot be read just now.");
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page.querySelector("main");
    // A database that is being replaced lacks the page for a while.
    if (response.status === 404 && !fresh.dataset.refreshS) return markStale("The database no longer has this.");
    markStale(null);
    if (!fresh.dataset.refreshS || idsOf(fresh) !== idsOf(main)) return location.reload();
    main.dataset.refreshS = fresh.dataset.refreshS;
    for (const region of regionsOf(fresh)) {
      if (served.get(region.id) === region.outerHTML) continue;
      served.set(region.id, region.outerHTML);
      swap(document.getElementById(region.id), region);
    }
  };

  const wait = () => setTimeout(tick, 1000 * main.dataset.refreshS);
  const tick = async () => {
    // A server that is down may come back, so a failure only waits for the next turn.
    if (!document.hidden) await refresh().catch(() => markStale("The server does not answer."));
    wait();
  };
  localise(main);
  if (main.dataset.refreshS) wait();
}
