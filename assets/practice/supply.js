// Chooses variants, and fetches their questions before they are wanted.
import { fetchQuestion } from "../player/requests.js";
import { openScene } from "../player/scene.js";
import { withRetries } from "../player/trouble.js";

/** @import { Course } from "./page.js" */
/** @import { Question } from "./sheet.js" */

// Few enough that a class shares the server's cache, and more than anyone will work.
const SERVED_VARIANTS = 600;
const MOST_TRIES = 4;

export class Supply {
  /** @type {Map<string, number[]>} Each exercise's variants that are still to come. */
  decks = new Map();
  /** @type {Map<string, Promise<Question>>} */
  fetched = new Map();

  /** @param {Course} course */
  constructor(course) {
    this.course = course;
  }

  /** @param {string} id */
  count(id) {
    return this.course.saved?.parcels[id].length ?? SERVED_VARIANTS;
  }

  /**
   * None comes twice until all have come.
   * @param {string} id
   * @param {number} [current] the variant in hand
   */
  deck(id, current) {
    if (!this.decks.get(id)?.length)
      this.decks.set(id, shuffled([...Array(this.count(id)).keys()]));
    const deck = /** @type {number[]} */ (this.decks.get(id));
    if (deck[0] === current) deck.reverse();
    return deck;
  }

  /** @type {(id: string, current?: number) => void} */
  prefetch(id, current) {
    const [variant] = this.deck(id, current);
    const name = `${id}/${variant}`;
    if (this.fetched.has(name)) return;
    const coming = this.request(id, variant);
    this.fetched.set(name, coming);
    coming.catch(() => this.fetched.delete(name));
  }

  /** @type {(id: string, current?: number) => number} */
  draw(id, current) {
    return this.deck(id, current).shift() ?? 0;
  }

  /** @type {(id: string, variant: number) => Promise<Question>} */
  take(id, variant) {
    const coming = this.fetched.get(`${id}/${variant}`) ?? this.request(id, variant);
    this.fetched.delete(`${id}/${variant}`);
    return coming;
  }

  /** @type {(id: string, variant: number) => Promise<Question>} */
  async request(id, variant) {
    return openScene(await withRetries(() => fetchQuestion(this.course, id, variant), MOST_TRIES));
  }
}

/** @type {<Item>(items: Item[]) => Item[]} */
export const shuffled = (items) =>
  items
    .map((item) => ({ item, lot: Math.random() }))
    .sort((a, b) => a.lot - b.lot)
    .map(({ item }) => item);
