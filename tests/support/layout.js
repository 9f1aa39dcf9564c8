// Lists what a reader would find wrong with the page at its present size.
async () => {
  // Scripts hear of a new size in the next frame.
  await new Promise((drawn, failed) => {
    requestAnimationFrame(drawn);
    setTimeout(() => failed(new Error("The page is never drawn.")), 20_000);
  });

  const SLACK = 1.5;
  const LEAST_FIELD_TEXT = 16;
  const LEAST_TARGET = 23.5;
  const CONTROLS = "a[href], button, input, select, textarea, summary";
  const FIELDS = "input:not([type=checkbox], [type=radio], [type=range]), select, textarea";
  // These lie over the table on purpose, and are opaque.
  const OVERLAYS = ".banner, #choices, .tray, .result";
  const PUT_ASIDE = "#table:has(#banner) #hand *, #table:has(#choices > :not([hidden])) #hint";
  // The cards of one group may lie on each other.
  const SCROLLS_SIDEWAYS = ".bracket";
  const CARD_GROUPS = "#hand, .fan, .cards, .held, .taken, .trick, .first-draw";

  const root = document.querySelector(":modal") ?? document.body;
  const screen = document.documentElement;
  const faults = new Set();
  const style = cached(getComputedStyle);
  const isClippedAway = cached(
    (element) =>
      element !== screen &&
      (style(element).clipPath !== "none" || isClippedAway(element.parentElement)),
  );
  const isShown = cached(
    (element) =>
      element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
      !element.closest("option") &&
      !isClippedAway(element),
  );
  const frameOf = cached((element) => {
    const { overflowX, overflowY, textOverflow, backgroundColor, position, display, fontSize } =
      style(element);
    const frame = element.getBoundingClientRect();
    return {
      frame,
      overflowX,
      overflowY,
      textOverflow,
      backgroundColor,
      position,
      display,
      fontSize,
    };
  });
  const all = (selector) => [...root.querySelectorAll(selector)].filter(isShown);

  function* outwards(element) {
    for (; element !== screen; element = element.parentElement) {
      yield element;
      if (frameOf(element).position === "fixed") return;
    }
  }

  function cached(compute) {
    const known = new Map();
    return (key) => known.get(key) ?? known.set(key, compute(key)).get(key);
  }

  function report(fault, ...elements) {
    const name = (element) => {
      const words =
        element.ariaLabel ?? (element.name || element.textContent.trim().replace(/\s+/g, " "));
      return `${element.closest("[id]")?.id ?? ""} <${element.localName}> ${words.slice(0, 24)}`;
    };
    faults.add(`${fault}: ${elements.map(name).join(" / ")}`);
  }

  const sticksOutAcross = (box, frame) =>
    box.left < frame.left - SLACK || box.right > frame.right + SLACK;
  const sticksOutDown = (box, frame) =>
    box.top < frame.top - SLACK || box.bottom > frame.bottom + SLACK;
  const isEmpty = (box) => box.right - box.left <= SLACK || box.bottom - box.top <= SLACK;
  const common = (one, other) => ({
    left: Math.max(one.left, other.left),
    right: Math.min(one.right, other.right),
    top: Math.max(one.top, other.top),
    bottom: Math.min(one.bottom, other.bottom),
  });

  /** Each line of text, as tall as its letters rather than its font. */
  function* lines() {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    while (walker.nextNode()) {
      const node = walker.currentNode;
      const element = node.parentElement;
      if (!node.data.trim() || !isShown(element)) continue;
      const half = parseFloat(style(element).fontSize) * 0.42;
      range.selectNodeContents(node);
      const boxes = [...range.getClientRects()];
      range.setEnd(node, 1);
      const start = range.getBoundingClientRect();
      for (const { left, right, top, height } of boxes) {
        const middle = top + height / 2;
        yield { element, start, box: { left, right, top: middle - half, bottom: middle + half } };
      }
    }
  }

  /** A piece must lie whole within all that frames it. Only a name may lose its end, to an ellipsis. */
  function checkFrames(piece) {
    const { element, start } = piece;
    let isInFlow = true;
    for (const outer of outwards(element)) {
      const {
        frame,
        overflowX,
        overflowY,
        textOverflow,
        backgroundColor,
        position,
        display,
        fontSize,
      } = frameOf(outer);
      if (display === "contents" || display === "inline" || (outer === element && !start)) continue;
      const box = piece.seen ?? piece.box;
      if (isEmpty(box)) return;
      if (textOverflow === "ellipsis" && start && sticksOutAcross(box, frame)) {
        const isLegible = !sticksOutAcross(start, frame) && frame.width >= 2 * parseFloat(fontSize);
        if (!element.closest("bdi") || !isLegible) report("cut", element);
        piece.box = common(box, frame);
      } else if (overflowY === "auto") {
        const isCutAcross = sticksOutAcross(box, frame) && !outer.matches(SCROLLS_SIDEWAYS);
        if (isCutAcross || box.top + outer.scrollTop < frame.top - SLACK) report("cut", element);
        piece.scroller ??= outer;
        piece.seen = common(box, frame);
      } else if (sticksOutAcross(box, frame) || sticksOutDown(box, frame)) {
        if (overflowX !== "visible") report("cut", element);
        else if (isInFlow && backgroundColor !== "rgba(0, 0, 0, 0)") report("spills", element);
      }
      isInFlow &&= position !== "absolute";
    }
    const bottom = Math.max(screen.scrollHeight, innerHeight);
    const page = { left: 0, top: 0, right: screen.clientWidth, bottom };
    const box = piece.seen ?? piece.box;
    if (!isEmpty(box) && (sticksOutAcross(box, page) || sticksOutDown(box, page)))
      report("off the page", element);
  }

  function mayOverlap(one, other) {
    const group = one.matches(".card") ? one.closest(CARD_GROUPS) : one.closest(".faces");
    const isControl = one.matches(CONTROLS) && !one.matches(PUT_ASIDE);
    return (
      one.contains(other) ||
      group?.contains?.(other) ||
      // A badge on a card, and a choice whose whole label is its radio button.
      (style(other).position === "absolute" &&
        other.parentElement.matches("label, span, li") &&
        other.parentElement.contains(one)) ||
      (other.closest(OVERLAYS) && !one.closest(OVERLAYS) && !isControl)
    );
  }

  function checkOverlaps(pieces) {
    pieces.sort((one, other) => one.box.top - other.box.top);
    pieces.forEach((one, index) => {
      for (let next = index + 1; pieces[next]?.box.top < one.box.bottom; next++) {
        const other = pieces[next];
        const boxes = [one, other].map(({ box, seen }) =>
          one.scroller === other.scroller ? box : (seen ?? box),
        );
        if (isEmpty(common(...boxes))) continue;
        if (mayOverlap(one.element, other.element) || mayOverlap(other.element, one.element))
          continue;
        report("overlap", one.element, other.element);
      }
    });
  }

  function checkReach(control) {
    const isInText = style(control).display === "inline";
    const target = (control.matches("input") && control.closest("label")) || control;
    const { width, height } = target.getBoundingClientRect();
    if (!isInText && Math.min(width, height) < LEAST_TARGET) report("too small to tap", control);
    const isHit = () => {
      const box = control.getClientRects()[0];
      // A hit test covers the pixel that starts at its point.
      const [x, y] = control.matches(".card")
        ? [LEAST_TARGET - 1, box.height / 4]
        : [box.width / 2, box.height / 2];
      return target.contains(document.elementFromPoint(box.left + x, box.top + y));
    };
    if (isHit()) return;
    // A script can scroll what a finger cannot, so only what has a scroll bar is moved.
    const around = [...outwards(control.parentElement)];
    const scroller = around.find((outer) => frameOf(outer).overflowY === "auto");
    const distance = (frame) => control.getBoundingClientRect().top - frame.top - frame.height / 3;
    if (scroller) scroller.scrollBy(0, distance(scroller.getBoundingClientRect()));
    else if (style(document.body).overflowY === "visible")
      scrollBy(0, distance({ top: 0, height: innerHeight }));
    if (!isHit()) report("out of reach", control);
  }

  for (const details of root.querySelectorAll("details")) details.open = true;
  scrollTo(0, 0);
  document.querySelector("#room")?.scrollTo(0, 0);
  if (screen.scrollWidth > screen.clientWidth) faults.add("the page scrolls sideways");

  const boxesOf = (element) => [...element.getClientRects()].map((box) => ({ element, box }));
  const solid = all(`${CONTROLS}, .card, .avatar, img`).filter(
    (element) => style(element).display !== "inline",
  );
  const pieces = [...lines(), ...solid.flatMap(boxesOf)];
  pieces.forEach(checkFrames);
  checkOverlaps(pieces);
  for (const control of all(CONTROLS)) if (!control.matches(PUT_ASIDE)) checkReach(control);
  for (const field of all(FIELDS)) {
    if (parseFloat(style(field).fontSize) < LEAST_FIELD_TEXT) report("a tap zooms", field);
  }
  // Safari goes by the element that was tapped, whatever its ancestors say.
  for (const element of document.querySelectorAll("#room, #room *, #side *, .player, .player *")) {
    if (style(element).touchAction === "auto") report("a double tap zooms", element);
  }
  return [...faults];
};
