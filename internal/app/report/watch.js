// Puts each new edition into the open page, keeps the reader's place, and says what the run is doing.
(() => {
  let version = document.currentScript.dataset.version;
  const root = document.documentElement;
  root.style.overflowAnchor = "none"; // the browser's own anchoring would add to ours

  const bar = document.createElement("div");
  bar.id = "status";
  bar.setAttribute("role", "status");
  bar.style.cssText = "position:fixed; z-index:9; top:8px; right:8px; max-width:min(560px, 100vw - 16px); max-height:7em; overflow:auto;" +
    "padding:6px 14px; border-radius:6px; color:#fff; font:.85rem/1.4 system-ui, sans-serif; white-space:pre-wrap";
  bar.hidden = true;
  bar.onclick = () => document.querySelector(".failure")?.scrollIntoView({ block: "center" });
  root.append(bar);

  function say(text, isError) {
    if (bar.textContent !== text) bar.textContent = text;
    bar.hidden = !text;
    bar.style.background = isError ? "#b42332" : "#2563b8";
    bar.style.cursor = isError ? "pointer" : "";
  }

  function showStatus(status) {
    const failures = document.querySelectorAll(".failure");
    if (status.running) say("Running…", false);
    else if (status.failure) say(status.failure, true);
    else if (failures.length) say(`${failures.length} cell(s) failed. Click to see:\n${failures[0].textContent.split("\n")[0]}`, true);
    else say("", false);
  }

  const blocks = () => [...document.querySelectorAll("header > *, main > *")];
  const identity = block => block.tagName + (block.querySelector("pre > code, .title") ?? block).textContent;

  // Pairs each old block with the new one that has its text, or else with the one that took its place.
  function pair(before, after) {
    const waiting = new Map(), pairs = new Map();
    for (const block of after) waiting.set(identity(block), [...waiting.get(identity(block)) ?? [], block]);
    for (const block of before) pairs.set(block, waiting.get(identity(block))?.shift());
    const paired = new Set(pairs.values());
    let next = 0;
    for (const block of before) {
      for (let i = next; !pairs.get(block) && i < after.length && !paired.has(after[i]); i++) {
        if (after[i].tagName === block.tagName) paired.add(pairs.set(block, after[i]).get(block));
      }
      if (pairs.get(block)) next = after.indexOf(pairs.get(block)) + 1;
      else pairs.delete(block);
    }
    return pairs;
  }

  const tables = block => block.matches(".rows") ? [block] : [...block.querySelectorAll(".rows")];
  const scrollsBeforeFailure = new WeakMap();

  function show(page) {
    const before = blocks(), readTo = scrollY + innerHeight, contentsClosed = document.querySelector("nav details")?.open === false;
    const was = new Map(before.map(block => [block, {
      box: block.getBoundingClientRect(),
      scrolls: scrollsBeforeFailure.get(block) ?? tables(block).map(table => [table.scrollLeft, table.scrollTop]),
    }]));
    root.style.minHeight = readTo + "px"; // a shorter page would pull the reader up
    document.title = page.title;
    document.body.replaceChildren(...page.body.querySelectorAll(":scope > :not(script)"));
    if (contentsClosed) document.querySelector("nav details")?.removeAttribute("open");
    const pairs = pair(before, blocks());
    for (const [old, block] of pairs) {
      const { box, scrolls } = was.get(old);
      if (block.querySelector(".failure")) {
        // The cell keeps its room, so that nothing moves for a typo and back for its fix.
        block.style.minHeight = box.height + "px";
        scrollsBeforeFailure.set(block, scrolls);
      }
      tables(block).forEach((table, i) => table.scrollTo(...scrolls[i] ?? [0, 0]));
    }
    const anchor = before.find(block => pairs.has(block) && was.get(block).box.bottom > 0);
    const top = anchor && scrollY > 0 ? scrollY + pairs.get(anchor).getBoundingClientRect().top - was.get(anchor).box.top : scrollY;
    root.style.minHeight = top + innerHeight + "px";
    scrollTo(scrollX, top);
  }

  async function poll() {
    try {
      const status = await (await fetch("/status")).json();
      if (status.version !== version) {
        const page = new DOMParser().parseFromString(await (await fetch("/")).text(), "text/html");
        version = page.querySelector("script").dataset.version;
        show(page);
      }
      showStatus(status);
    } catch {
      say("gulisql has stopped watching.", true);
    }
    setTimeout(poll, 300);
  }
  poll();
})();
