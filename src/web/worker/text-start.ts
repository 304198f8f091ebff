// The app's build puts this in the place of simulation/text-start.ts, which would bring every format into the first load.

/** The app reads text in a task, which can be canceled, and starts worlds from the cells. */
export function textSource(): never {
  throw new Error("a world in the app starts from cells, and not from text");
}
