// Types that several scripts share. Only the type checker reads this file.

declare const htmx: { process(element: Element): void };

interface GlobalEventHandlersEventMap {
  "chat-lines": CustomEvent<HTMLElement[]>;
  /** Its detail is the number of the click, and 0 for a key. */
  chosen: CustomEvent<number>;
  refused: CustomEvent<Record<string, string>>;
  "htmx:configRequest": CustomEvent<{
    elt: HTMLButtonElement;
    path: string;
    formData: Map<string, string>;
  }>;
}

/** The site's whole answer to a request. */
interface Answer {
  ok: boolean;
  status: number;
  headers: Headers;
  text: string;
}

/** The table as it was before a frame. */
interface Before {
  table: HTMLElement;
  focused: HTMLElement | null;
  focusedPlace: number;
  heldAt: Map<string, DOMRect>;
}

type FrameListener = (before: Before | null) => void;

/** Pauses a scene for some milliseconds, or until a promise settles. */
type Wait = <T>(pause: number | Promise<T>) => Promise<T>;

/** Draws in a layer over the middle of the table. */
type Scene = (layer: HTMLElement, wait: Wait) => Promise<void>;

/** `bringIn` moves a card in from its player. `centreBefore` is a copy of what lay on the table. */
type SceneMaker = (
  markup: HTMLElement,
  bringIn: (card: HTMLElement) => Promise<unknown>,
  centreBefore: HTMLElement[],
) => Scene;

/** One step of a replay. */
interface ReplayScene {
  zones: Record<string, string>;
  texts: Record<string, string>;
  flags: string[];
  lit: string[];
  turn: number | null;
}

type HouseRules = Record<string, number | boolean>;

/** A finished hand's proof. `key` names this browser's note of it. */
interface Deal {
  key: string | null;
  commitment: string;
  secret: string;
  seeds: string[];
  deck: string[];
  first: number | null;
  options: HouseRules;
}

/** What this browser saw and sent before a deal. */
interface DealNote {
  commitment: string;
  seed?: string;
}

interface Chance {
  below(bound: number): number;
  shuffled(pack: string[]): string[];
}

/** What a game's deal.js exports. */
interface DealMethod {
  deck(players: number, chance: Chance, options: HouseRules): string[];
  first(players: number, chance: Chance): number;
}
