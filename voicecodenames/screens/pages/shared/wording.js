export const ROLE_NAMES = {
  red: "red agent",
  blue: "blue agent",
  bystander: "bystander",
  assassin: "assassin",
};

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const other = (team) => (team === "red" ? "blue" : "red");
export const plural = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
export const numeral = (number) => (number === "unlimited" ? "∞" : String(number));
export const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

export const currentClue = (game) => (game.phase === "guess" ? game.clues[game.clues.length - 1] : null);
export const mayMend = (game) => currentClue(game)?.guesses.length === 0;
export const mayPenalise = (game) => game.phase === "guess" && game.rules.players !== 2;
export const coverIsDue = (game) => game.may_cover || game.phase === "cover";
export const pendingCard = ({ pending }) =>
  ["guess", "cover"].includes(pending?.command.act) ? pending.command.word : null;

/** A doubtful word is only the recognizer's best guess. */
export const clueWord = (clue) => (clue.doubtful ? `${clue.word}?` : clue.word);

/** In the two-player game's cover, the turn is the absent team's but the move is the players'. */
export const actingTeam = (game) => game.winner ?? (game.phase === "cover" ? other(game.team) : game.team);

export function guessesLeft(game) {
  return game.guesses_left === null
    ? "No limit on guesses"
    : `${plural(game.guesses_left, "guess", "guesses")} left`;
}

export function outcome(game) {
  if (game.rules.players !== 2) return `${capital(game.winner)} wins`;
  return game.winner === game.first ? `You win, with a score of ${game.score}` : "The board wins";
}
