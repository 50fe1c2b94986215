// What is wrong with the page on show, for a finger, an eye or a screen reader.
() => {
  const faults = [];
  const levels = (colour) => colour.match(/[\d.]+/g).map(Number);
  const light = (colour) => {
    const linear = (it) => (it <= 10 ? it / 3294.6 : ((it / 255 + 0.055) / 1.055) ** 2.4);
    const [red, green, blue] = levels(colour).map(linear);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const paper = (it) => {
    const colour = getComputedStyle(it).backgroundColor;
    return levels(colour).length === 3 || it === document.body ? colour : paper(it.parentElement);
  };
  // Of disabled buttons too, which axe passes over: every filled box is one.
  const contrast = (it) => {
    const style = getComputedStyle(it);
    const lights = [it.closest("svg") ? style.fill : style.color, paper(it)].map(light);
    return Math.max(...lights) / Math.min(...lights);
  };
  for (const it of document.getAnimations()) it.cancel();
  const view = document.getElementById("view");
  const main = view.querySelector("main");
  const isLarge = parseFloat(getComputedStyle(document.documentElement).fontSize) > 16;
  const foot = isLarge ? Infinity : innerHeight; // for the whole page may then scroll
  for (const it of document.body.querySelectorAll("*")) {
    if (!it.checkVisibility() || it.closest(".unseen")) continue;
    const { right, bottom } = it.getBoundingClientRect();
    const fault = (what) => faults.push(`${what}: ${it.outerHTML.slice(0, 90)}`);
    const hasText = [...it.childNodes].some((node) => node.data?.trim());
    if (hasText && parseFloat(getComputedStyle(it).fontSize) < 14) fault("small text");
    if (hasText && contrast(it) < 4.5) fault(`a contrast of ${contrast(it).toFixed(1)}`);
    if (it.matches("canvas")) fault("a miniature screen");
    if (it.matches("table") && right > innerWidth && !isLarge) fault("too wide");
    const mayBeCut = it.closest(".players, .field, header, .sideways");
    if (hasText && right > innerWidth + 0.5 && !mayBeCut) fault("cut off");
    if (!it.matches("button, a, input, select")) continue;
    const target = (it.closest("label") ?? it).getBoundingClientRect();
    if (Math.min(target.width, target.height) < 43.99) fault("a small target");
    if (right > innerWidth + 0.5) fault("off the side");
    if (!it.closest("main, dialog") && bottom > foot + 0.5) fault("off the foot");
    if (it.matches("button") && it.scrollWidth > it.clientWidth + 1) fault("its words spill");
    if (!(it.ariaLabel || it.labels?.[0]?.textContent || it.textContent.trim())) fault("no name");
  }
  const taps = [...view.querySelectorAll("[data-tap]:not(.inviting)")].map((it) => it.dataset.tap);
  if (new Set(taps).size < taps.length) faults.push(`a second copy among ${taps}`);
  const hidden = main.scrollHeight - main.scrollTop - main.clientHeight > 4;
  if (hidden !== view.matches(".more")) faults.push("no true sign of whether there is more");
  return faults;
}
