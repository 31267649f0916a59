// The shapes that the scripts share. The server's side of them is scoring/display/phone.py.

declare const htmx: {
  ajax(verb: string, url: string, options: object): Promise<void>;
  swap(target: Element, content: string, how: { swapStyle: string }): void;
};

type Seat = number;
type Amounts = Record<Seat, number>;
type Names = Record<Seat, string>;
type Count = "cards_left" | "kings_held" | "kings_played" | "aces_led";
type Receivers = "winner" | "others";
type Absence = "waiting" | "sitting out" | "left";
type Words = Record<string, string | Record<string, string>>;

interface Rules {
  currency: "points" | "chips";
  ante: number;
  going_out: number;
  card_left: number;
  king_played: number;
  comet_played: number;
  ace_led: number;
  king_held: number;
  king_held_per: "king" | "holder" | "round";
  king_held_to: Receivers;
  comet_held: number;
  comet_held_to: Receivers;
  target: number;
  rounds: number;
  hand_size: number;
}

interface Deal {
  number: number;
  seats: Seat[];
  dealer: Seat;
  rules: Rules;
}

type Hand = { seat: Seat } & Record<Count, number>;

interface Facts {
  winner: Seat | null;
  hands: Hand[];
  comet: "played" | "held" | "none" | null;
  comet_seat: Seat | null;
}

interface Award {
  receiver: Seat;
  payer: Seat | null;
  amount: number;
  reason: string;
  owner: Seat;
  cards: number;
}

interface Fault {
  code: string;
  seat?: Seat;
  unanswered?: boolean;
  values?: Record<string, string | number>;
  /** Kings, aces and Comets. */
  cards?: number[];
  whose?: [string, number][];
}

interface Round {
  deal: Deal;
  facts: Facts;
  scores: Amounts;
  struck?: boolean;
  /** Of the post that recorded it, which names it whatever its number comes to be. */
  token?: string;
}

interface Stakes {
  stack: number;
  chip_cents: number;
  sign: string;
}

/** As in export.json. */
type Entry = { token?: string } & (
  | { kind: "opened"; preset: string; rules: Rules; stakes: Stakes; seats: Seat[]; dealer: Seat }
  | { kind: "recorded"; facts: Facts }
  | { kind: "corrected"; number: number; facts: Facts; seats: Seat[]; ante: number }
  | { kind: "struck"; number: number }
  | { kind: "joined"; seat: Seat; waits: boolean; score: number; after: Seat | null }
  | { kind: "sat_out" | "left"; seat: Seat }
  | { kind: "reseated"; order: Seat[]; dealer: Seat }
  | { kind: "rules_changed"; rules: Rules }
  | { kind: "stakes_changed"; stakes: Stakes }
  | { kind: "topped_up"; seat: Seat; chips: number }
  | { kind: "adjusted"; seat: Seat; amount: number; payer: Seat | null }
  | { kind: "ended" | "reopened" | "paid" | "not_paid" }
);

interface Sheet {
  preset: string;
  rules: Rules;
  stakes: Stakes;
  order: Seat[];
  /** The deal goes to the first player present from this seat or, once it has dealt, after it. */
  turn: Seat;
  has_dealt: boolean;
  absent: Record<Seat, Absence | undefined>;
  totals: Amounts;
  top_ups: Amounts;
  rounds: Round[];
  ended: boolean;
}

/** An entry that is in force, and the sheet after it. */
type Step = { entry: Entry; sheet: Sheet };

/** `id` is missing until the server has stored them, and `is_offered` is for a table's list. */
type Player = {
  id?: number;
  name: string;
  short: string;
  colour: number;
  badge: string;
  is_offered?: boolean;
  is_retired?: boolean;
};

type Table = { id: string; players: Player[]; has_tab?: boolean };

/** A game as the server sent it. */
interface Game {
  id: string;
  portable_id: string;
  session: string;
  table: string;
  is_demo: boolean;
  version: string;
  /** When the server read it, and when the phone heard of it, each by its own clock. */
  read_at: number;
  heard: number;
  /** The latest entry's id, and its number. */
  seen: string;
  entries: number;
  /** Higher for a game that was stored later. Times are only as exact as a request is quick. */
  order: number;
  /** When it began, and for how long its evening had been idle when it was read, in seconds. */
  began: number;
  idle: number;
  /** The totals that it brought from earlier evenings. */
  carried: Amounts;
  /** By seat, from seat 1. */
  players: Player[];
  /** The entries that are in force. */
  log: Entry[];
  /** The next round's facts, if it was saved and then undone. */
  undone: Facts | null;
  /** The token of the latest round, and for how many more seconds its phone keeps the score. */
  pencil: [string, number];
  /** For a result: the last game in play that any who played it to its end has gone on to. */
  next: string;
  paid_for: boolean;
}

/** A form's post that waits. */
interface Item {
  token: string;
  /** A game's id, or the token of the post that begins it. */
  game: string;
  /** Below the game's address. */
  route: string;
  query: string;
  at: number;
  order: number;
}

/** A game with what waits for it played out. `undone` are the stored steps that were taken back. */
interface View {
  game: Game;
  players: Player[];
  steps: Step[];
  sheet: Sheet;
  waiting: Item[];
  undone: Step[];
}

/** The round on the form. `old` is the one that it would replace. */
interface Entering {
  slot: string | number;
  taps: URLSearchParams;
  round: Round;
  old?: Round;
  isBlank: boolean;
  hasTaps: boolean;
}

type Status = [title: string, detail: string, tone?: string, marked?: Seat];
type Pot = { pot: string; pot_round: string; moves: Record<string, unknown>[] };

interface Reply {
  status: number;
  text: string;
  game?: Game;
  /** The tokens of the posts that need not come again. */
  answered?: string[];
  /** The id of the game that the first post began or joined. */
  began?: string;
  /** The key of the question about the posts that are left. */
  question?: string;
  csrf?: string;
  files?: string[];
  table?: Table & { games: Game[] };
}

/** Posts the fields, or with none gets. Null is no answer. */
type Ask = (
  asker: string,
  url: string,
  fields?: URLSearchParams,
  shows?: (reply: Reply) => boolean,
) => Promise<Reply | null>;

/** `count` is how many posts its question is about. */
type HeldUp = { status: number; text: string; count: number; question?: string; token?: string };
