import type { Page } from "@playwright/test";

/** Runs in the page. */
function keepTranslating() {
  const isReacts = (node: Node) => Object.keys(node).some((key) => key.startsWith("__reactFiber$"));
  const translate = () => {
    if (!document.body) return;
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts: Text[] = [];
    while (walker.nextNode()) texts.push(walker.currentNode as Text);
    for (const text of texts) {
      const parent = text.parentElement as HTMLElement;
      if (!text.data.trim() || !isReacts(parent)) continue;
      if (parent.closest("font, script, style, noscript, textarea, svg, [translate=no]")) continue;
      // React keeps hold of a text node only where it is not its element's whole content.
      if (isReacts(text))
        console.error(`Bare text "${text.data}" at ${location.pathname}: ${parent.outerHTML.slice(0, 200)}`);
      const font = document.createElement("font");
      font.appendChild(document.createElement("font")).append(text.data);
      text.replaceWith(font);
    }
  };
  new MutationObserver(translate).observe(document, { childList: true, subtree: true });
  // Hydration changes nothing that an observer sees.
  setInterval(translate, 50);
}

/**
 * From the next load on, replaces the page's text nodes by <font> elements, as Chrome's translator does, but keeps the
 * words. Text that would go stale or crash the page if it changed is a console error, which fails the test.
 */
export async function translatePages(page: Page) {
  await page.addInitScript(keepTranslating);
}
