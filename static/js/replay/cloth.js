// Lays a scene on the cloth. The server worked the scene out, so this knows no rule.
const player = document.querySelector("#player");
const all = (selector) => [...player.querySelectorAll(selector)];
const pack = player.querySelector("[data-pack]");
const cards = new Map(all("[data-card]").map((card) => [card.dataset.card, card]));
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export function lay(scene, { moving, better }) {
  const before = moving && !stillness.matches ? measure() : null;
  for (const card of cards.values()) card.getAnimations().forEach((it) => it.cancel());
  place(scene.zones);
  for (const [code, card] of cards) {
    card.classList.toggle("lit", scene.lit.includes(code));
    card.classList.toggle("better", better.includes(code));
  }
  for (const it of all("[data-text]")) it.textContent = scene.texts[it.dataset.text];
  for (const it of all("[data-when]")) it.hidden = !scene.flags.includes(it.dataset.when);
  for (const it of all("[data-place]")) {
    it.classList.toggle("to-act", Number(it.dataset.place) === scene.turn);
  }
  if (before) for (const [card, to] of measure()) travel(card, before.get(card), to);
}

function place(zones) {
  pack.append(...cards.values());
  for (const zone of all("[data-zone]")) {
    const codes = zones[zone.dataset.zone]?.split(" ") ?? [];
    zone.append(...codes.map((code) => cards.get(code)));
  }
}

function measure() {
  return new Map(
    [...cards.values()].map((card) => {
      const { x, y, width, height } = card.getBoundingClientRect();
      const seen = !card.closest(".heap");
      return [card, { x: x + width / 2, y: y + height / 2, width, seen }];
    }),
  );
}

function travel(card, from, to) {
  const [x, y] = [from.x - to.x, from.y - to.y];
  if (!(from.seen || to.seen) || Math.hypot(x, y) < 1) return;
  const start = `translate(${x}px, ${y}px) scale(${from.width / to.width})`;
  card.animate(
    {
      transform: [start, "none"],
      opacity: [Number(from.seen), 1, Number(to.seen)],
      visibility: ["visible", "visible"],
    },
    { duration: to.seen ? 260 : 420, easing: "ease-out" },
  );
}
