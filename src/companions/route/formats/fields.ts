// What the columns of a table and the keys of a JSON road are called, in the words that people use.

const SPELLINGS = {
  from: "from source origin start src tail u a town1 towna city1 citya node1 fromtown fromcity fromnode fromid",
  to: "to target destination end dest dst head v b town2 townb city2 cityb node2 totown tocity tonode toid",
  length: "length distance dist len",
  weight: "weight w cost",
  speed: "speed speedlimit maxspeed averagespeed avgspeed",
  minutes: "time traveltime duration",
  toll: "toll tolls tollcost tollfee fee price fare",
  oneWay: "oneway isoneway directed",
  twoWay: "twoway istwoway bidirectional",
  name: "name road roadname street label",
  fromX: "fromx x1",
  fromY: "fromy y1",
  toX: "tox x2",
  toY: "toy y2",
};

export type Field = keyof typeof SPELLINGS;

interface Unit {
  readonly field: "length" | "speed" | "minutes";
  readonly symbol: string;
  /** In kilometers, kilometers an hour, or minutes. */
  readonly size: number;
  readonly spellings: string;
}

const MILE = 1.609344;
const UNITS: readonly Unit[] = [
  { field: "length", symbol: "km", size: 1, spellings: "km kms kilometers kilometres" },
  { field: "length", symbol: "m", size: 0.001, spellings: "m meters metres" },
  { field: "length", symbol: "mi", size: MILE, spellings: "mi mile miles" },
  { field: "speed", symbol: "km/h", size: 1, spellings: "kmh kph kmph" },
  { field: "speed", symbol: "m/s", size: 3.6, spellings: "ms mps" },
  { field: "speed", symbol: "mph", size: MILE, spellings: "mph mih" },
  { field: "minutes", symbol: "min", size: 1, spellings: "min mins minutes" },
  { field: "minutes", symbol: "h", size: 60, spellings: "h hr hrs hours" },
  { field: "minutes", symbol: "s", size: 1 / 60, spellings: "s sec secs seconds" },
];

export interface Heading {
  readonly field: Field;
  readonly unit?: Unit;
  /** A unit in brackets that is none of those above. */
  readonly strangeUnit?: string;
}

function squeezed(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

const HEADINGS = new Map<string, Heading>();
for (const field of Object.keys(SPELLINGS) as Field[]) {
  for (const word of SPELLINGS[field].split(" ")) HEADINGS.set(word, { field });
}
for (const unit of UNITS) {
  const stems = SPELLINGS[unit.field].split(" ").flatMap((word) => [word, `${word}in`]);
  for (const spelling of unit.spellings.split(" ")) {
    // A unit can be a heading by itself ("km"), unless it is one letter, which could mean anything.
    for (const stem of spelling.length > 1 ? ["", ...stems] : stems) {
      HEADINGS.set(stem + spelling, { field: unit.field, unit });
    }
  }
}

/** The meaning of a heading such as `From`, `one_way`, `Distance (km)` or `Toll [EUR]`. */
export function headingOf(text: string): Heading | undefined {
  const known = HEADINGS.get(squeezed(text));
  if (known) return known;
  const [, stem, strangeUnit] = /^([^([_]+)[([_]([^)\]]*)[)\]]?\s*$/.exec(text) ?? [];
  const heading = stem === undefined ? undefined : HEADINGS.get(squeezed(stem));
  // After an underscore comes a currency in toll_eur, but another field altogether in from_lat.
  if (!heading || (!/[([]/.test(text) && heading.field !== "toll")) return undefined;
  return { ...heading, strangeUnit: strangeUnit.trim() };
}
