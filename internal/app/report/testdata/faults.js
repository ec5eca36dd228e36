// Lists what a reader would trip on: labels that are cut off or overlap, digits out of sight, and the like.
(() => {
  const faults = [], box = element => element.getBoundingClientRect(), pageWidth = document.documentElement.clientWidth;
  const all = (selector, within = document) => [...within.querySelectorAll(selector)].filter(element => box(element).width > 0);
  if (document.documentElement.scrollWidth > pageWidth) faults.push("the page scrolls sideways");
  if (document.querySelector("script")) faults.push("data became a script");
  if (performance.getEntriesByType("resource").length > 0) faults.push("the page fetches something");
  if (box(document.querySelector("nav")).top < box(document.querySelector("h1")).top - 1) faults.push("the contents come before the title");
  for (const link of all("nav a")) {
    if (document.querySelector(link.hash)?.textContent !== link.textContent) faults.push("a dead link: " + link.textContent);
  }

  if (all("figure").some(figure => all("svg", figure).length === 0) || all("svg").length === 0) faults.push("a chart is missing");
  for (const svg of all("svg")) {
    const frame = box(svg), texts = all("text", svg), slack = 3; // the box of a line of text is higher than its letters
    texts.forEach((text, i) => {
      const a = box(text);
      if (a.left < frame.left - 1 || a.right > frame.right + 1 || a.top < frame.top - 1 || a.bottom > frame.bottom + 1) faults.push("cut off: " + text.textContent);
      for (const other of texts.slice(0, i)) {
        const b = box(other);
        if (a.left < b.right && b.left < a.right && a.top < b.bottom - slack && b.top < a.bottom - slack) faults.push(text.textContent + " overlaps " + other.textContent);
      }
    });
    const marks = all(".mark", svg);
    if (marks.some(mark => !/\d/.test(mark.querySelector("title").textContent))) faults.push("a mark gives no value in " + svg.ariaLabel);
    if (marks.length > 0 && !svg.ariaLabel.startsWith("pie") && all(".axis", svg).length < 2) faults.push("an axis has no title in " + svg.ariaLabel);
  }

  // On a wide screen a result may scroll, and so may a table that the author wrote on any screen. It must then say so.
  for (const rows of all(".rows")) {
    const signed = box(rows.querySelector(".sideways")).height > 10, overflows = rows.scrollWidth > rows.clientWidth + 1;
    if (signed !== overflows) faults.push(`a table overflows: ${overflows}, and says so: ${signed}`);
    if (signed && (pageWidth > 640 || rows.matches(".written"))) continue;
    for (const cell of all("td", rows)) {
      const range = document.createRange();
      range.selectNodeContents(cell);
      if (box(range).right > Math.min(box(rows).right, box(cell).right + 1)) faults.push("out of sight: " + cell.textContent);
      if (!cell.matches(".prose") && range.getClientRects().length > 1) faults.push("broken in two: " + cell.textContent);
    }
  }
  return faults;
})()
