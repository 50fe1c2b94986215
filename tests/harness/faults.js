// What is wrong with the page on show, for a finger, an eye or a screen reader.
() => {
  const faults = [];
  const view = document.getElementById("view");
  const main = view.querySelector("main");
  for (const it of document.body.querySelectorAll("*")) {
    if (!it.checkVisibility() || it.closest(".unseen")) continue;
    const { width, height, right, bottom } = it.getBoundingClientRect();
    const fault = (what) => faults.push(`${what}: ${it.outerHTML.slice(0, 90)}`);
    const hasText = [...it.childNodes].some((node) => node.data?.trim());
    if (hasText && parseFloat(getComputedStyle(it).fontSize) < 14) fault("small text");
    if (it.matches("canvas")) fault("a miniature screen");
    if (it.matches("table") && right > innerWidth) fault("too wide");
    if (!it.matches("button, a, input")) continue;
    if (Math.min(width, height) < 43.99) fault("a small target");
    if (right > innerWidth + 0.5) fault("off the side");
    if (!it.closest("main, dialog") && bottom > innerHeight + 0.5) fault("off the foot");
    if (it.matches("button") && it.scrollWidth > it.clientWidth + 1) fault("its words spill");
    if (!(it.ariaLabel || it.labels?.[0]?.textContent || it.textContent.trim())) fault("no name");
  }
  const taps = [...view.querySelectorAll("[data-tap]:not(.inviting)")].map((it) => it.dataset.tap);
  if (new Set(taps).size < taps.length) faults.push(`a second copy among ${taps}`);
  const hidden = main.scrollHeight - main.scrollTop - main.clientHeight > 4;
  if (hidden !== view.matches(".more")) faults.push("no true sign of whether there is more");
  return faults;
}
