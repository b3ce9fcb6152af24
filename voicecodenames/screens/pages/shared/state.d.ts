// What the server sends. The scenes are built in screens/scenes/, where each field is explained.

export interface Offer {
  label: string;
  message: { type: string; act?: string; word?: string; side?: string };
  twice: boolean;
}

export interface Card {
  name: string;
  text: string;
  label: string;
  picture: string | null;
  role: string | null;
  turned: boolean;
  marks: { side: string; role: string }[];
  taps: Offer[];
  pending: boolean;
  place: string | null;
  editable: boolean;
  readings: string[] | null;
  cell?: [number, number];
}

export interface Headline {
  team: string;
  over: string;
  main: string;
  number: string | null;
}

export interface Score {
  name: string;
  colour: string;
  symbol: string;
  left: number;
  total: number;
  title: string;
  unit: string;
  note: string;
  note_end: string;
  computer: string;
}

export interface ClueForm {
  act: string;
  team: string;
  title: string;
  submit: string;
  word: string;
  number: number | string | null;
}

export interface LogEntry {
  team: string;
  title: string;
  is_clue: boolean;
  chips: { text: string; role: string; label: string }[];
  notes: string[];
  warnings: string[];
}

export interface Lineup {
  team: string;
  title: string;
  names: string[];
  spymaster: string | null;
}

export interface Goodnight {
  wins: [string, string, string][];
  best_clue: string | null;
  best_clue_note: string;
  spymasters: [string, string][];
}

export interface Scene {
  mode: string;
  headline: Headline;
  scores: Score[];
  allowed: string[];
  clue_form: ClueForm | null;
  columns: number;
  asking: boolean;
  cards: Card[];
}

export interface TableScene extends Scene {
  no_tap: string;
  prompt: { mood: string; text: string; aside: string | null; answers: Offer[] };
  give_up: Offer[];
  lineups: Lineup[];
  goodnight: Goodnight | null;
  log: LogEntry[];
  legend: { side: string; role: string; text: string }[];
  finale: { role: string; symbol: string; headline: string; text: string; happy: boolean } | null;
}

export interface KeyScene extends Scene {
  title: string;
  border: string;
  groups: string[][];
  key_form: { roles: string[]; by_photo: boolean } | null;
  answers: Offer[];
}

export interface Countdown {
  seconds: number;
  left: number;
  running: boolean;
}

export interface Link {
  address: string;
  qr: string[];
  others?: Link[];
}

export interface Side {
  side: string;
  label: string;
}

export interface State {
  game_id: string;
  game: { begun: boolean; rules: { tap_to_confirm: boolean } };
  status: {
    said: string;
    heard: string | null;
    hints: string[];
    question: string | null;
    timer: Countdown | null;
    pending: { needs_tap: boolean; countdown: Countdown } | null;
  };
  ear: string;
  warnings: string[];
  chimes: boolean;
  board_stamp: string;
  prompt_stamp: string;
  table_link: Link | null;
  /** By this page's clock. */
  madeAt: number;
}

export interface Seats {
  spymasters: number;
  taken: number;
  free: number;
  link: Link | null;
  display: string | null;
  looked: boolean;
  own_keys: boolean;
  looks: Side[];
}

export interface TableState extends State {
  other_languages: Record<string, { note: string; accept: string; decline: string }>;
  scene: TableScene;
  on_machine: boolean;
  has_microphone: boolean;
  last_guests: string[];
  photo_link: Link | null;
  seats: Seats;
  look: KeyScene | null;
  /** The server is showing this page a key, or is about to. */
  look_stands: boolean;
}

export interface SeatedState extends State {
  seated: true;
  scene: KeyScene;
  cue: string;
  ready: boolean;
  key_is_coming: boolean;
  looks: Side[];
}

export interface UnseatedState {
  seated: false;
  thrown_out: boolean;
  free: number;
  sides: Side[];
}
