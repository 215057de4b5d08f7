// The record of a game against the engine, and the words for how it stands.

import { byId, make } from "./dom.js";

/** @import {Player, Solution} from "./api.js" */

/**
 * One moment of a game. It is never changed, so undoing is going back to an earlier one.
 * @typedef {object} Game
 * @property {string} start
 * @property {string} program
 * @property {Player} side The user's.
 * @property {boolean} goesFirst
 * @property {boolean} misere
 * @property {{byUser: boolean, text: string}[]} log
 */

/** @param {Game} game */
export const isUsersTurn = ({ goesFirst, log }) => goesFirst === (log.length % 2 === 0);

/** @param {Game} game @returns {Player} */
export const mover = (game) => (isUsersTurn(game) === (game.side === "left") ? "left" : "right");

/** @param {{part: number, text: string}} move @param {Solution} solution */
export const describe = ({ part, text }, { parts }) =>
  parts.length > 1 ? `Part ${part}: ${text}` : text;

/** @param {Game} game @param {Solution} solution @param {NonNullable<Solution["best"]>} move @returns {Game} */
export function afterMove(game, solution, move) {
  const entry = { byUser: isUsersTurn(game), text: describe(move, solution) };
  return { ...game, program: move.after, log: [...game.log, entry] };
}

/** The status line: a headline and its detail. @param {Game} game @param {Solution} solution @returns {[string, string]} */
export function standing(game, { best, wins, impartial }) {
  const isUser = isUsersTurn(game);
  const last = game.log.at(-1);
  const news = last ? `${last.byUser ? "You" : "The engine"} played “${last.text}”.` : "";
  if (!best) {
    const winner = wins === isUser ? "you win" : "the engine wins";
    return [
      `Game over: ${winner}.`,
      `${news} ${isUser ? "You have" : "The engine has"} no move left.`,
    ];
  }
  if (!isUser) return ["The engine’s turn.", news];
  const side = impartial ? "" : ` as ${game.side === "left" ? "Left" : "Right"}`;
  return [`Your turn${side}.`, news || "Click in the picture to move."];
}

/** @param {Game} game */
export function showLog({ log }) {
  const list = byId("log");
  list.replaceChildren(
    ...log.map(({ byUser, text }) =>
      make("li", {}, make("b", {}, byUser ? "You" : "Engine"), make("span", {}, text)),
    ),
  );
  list.scrollTop = list.scrollHeight;
}
