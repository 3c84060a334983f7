// Lost positions are orange and the others blue, and the blues differ in lightness alone.

import { make } from "../dom.js";

/** @typedef {number[]} Colour Red, green and blue. */

const LOST = [240, 110, 20];
const THEMES = {
  light: {
    paper: [255, 255, 255],
    faint: [90, 99, 112],
    absent: [240, 241, 243],
    drawn: [168, 172, 178],
    won: [206, 225, 243],
    ramp: [
      [232, 241, 250],
      [140, 186, 224],
      [44, 112, 180],
      [10, 36, 88],
    ],
    losses: [
      [253, 222, 196],
      [196, 78, 0],
    ],
  },
  dark: {
    paper: [20, 24, 31],
    faint: [155, 166, 181],
    absent: [32, 35, 41],
    drawn: [128, 134, 143],
    won: [33, 62, 99],
    ramp: [
      [25, 42, 68],
      [38, 92, 150],
      [104, 163, 214],
      [214, 233, 250],
    ],
    losses: [
      [110, 56, 18],
      [255, 150, 70],
    ],
  },
};

/** @param {Colour} colour */
export const css = (colour) => `rgb(${colour.join(" ")})`;

/** @param {Colour[]} stops @param {number} share */
function along(stops, share) {
  const place = share * (stops.length - 1);
  const below = Math.min(Math.floor(place), stops.length - 2);
  return stops[below].map((start, at) =>
    Math.round(start + (stops[below + 1][at] - start) * (place - below)),
  );
}

export class Palette {
  /** @param {import("./sheet.js").Sheet} sheet @param {boolean} outcomes @param {boolean} isDark */
  constructor({ levels, holds, cells }, outcomes, isDark) {
    const theme = THEMES[isDark ? "dark" : "light"];
    this.theme = theme;
    this.outcomes = outcomes || holds === "outcomes";
    const [losses, wins] = ["second", "first"].map((side) => {
      const numbers = levels.filter(([, winner]) => winner === side).map(([number]) => BigInt(number));
      if (!numbers.length) return null;
      return {
        least: numbers.reduce((a, b) => (a < b ? a : b)),
        most: numbers.reduce((a, b) => (a > b ? a : b)),
      };
    });
    /** @param {string} number @param {typeof wins} span */
    const share = (number, span) =>
      span && span.most > span.least
        ? Number(BigInt(number) - span.least) / Number(span.most - span.least)
        : 0.3;
    /** @param {import("./sheet.js").Level} level */
    this.colour = ([number, winner]) => {
      if (winner === "draw") return theme.drawn;
      if (winner === "first") return this.outcomes ? theme.won : along(theme.ramp, share(number, wins));
      return this.outcomes || holds === "values" ? LOST : along(theme.losses, 1 - share(number, losses));
    };
    /** The pixel of each of the sheet's cells, by what the cell holds. */
    this.pixels = Uint32Array.from([theme.absent, ...levels.map(this.colour)], pixel);
    this.background = pixel(theme.paper);
    this.lost = LOST;
    this.keys = [
      losses &&
        (this.outcomes || holds === "values"
          ? key([LOST], "lost")
          : ramp(theme.losses.toReversed(), losses, "lost by")),
      levels.some(([, winner]) => winner === "draw") && key([theme.drawn], "drawn"),
      wins &&
        (this.outcomes
          ? key([theme.won], "won")
          : ramp(theme.ramp, wins, holds === "values" ? "won, with value" : "won by")),
      cells.includes(0) && key([theme.absent], "left out"),
    ];
  }

  /** A colour for text on a cell. @param {import("./sheet.js").Level} level */
  lettering(level) {
    const [red, green, blue] = this.colour(level);
    return 3 * red + 6 * green + blue > 1_300 ? "#14181f" : "#ffffff";
  }
}

/** @param {Colour} colour */
const pixel = ([red, green, blue]) => (255 << 24) | (blue << 16) | (green << 8) | red;

/** @param {Colour[]} colours @param {...string} words Before the swatch, if there are two, and after it. */
function key(colours, ...words) {
  const swatch = make("i", { className: colours.length > 1 ? "key ramp" : "key" });
  swatch.style.background = `linear-gradient(to right, ${(colours.length > 1 ? colours : [colours[0], colours[0]]).map(css)})`;
  return make("span", {}, words.at(-2), swatch, words.at(-1));
}

/** @param {Colour[]} stops @param {{ least: bigint, most: bigint }} span @param {string} words */
function ramp(stops, { least, most }, words) {
  const size = (/** @type {bigint} */ number) => `${number}`.replace("-", "");
  if (least === most) return key([along(stops, 0.3)], `${words} ${size(most)}`);
  return key(stops, `${words} ${size(least)}`, size(most));
}
