export { readConfigFile, writeConfigFile } from "./config-files.js";
export { runWorker, type WorkerOptions } from "./jobs/queue-worker.js";
export type { WorkOptions } from "./jobs/runner.js";
export { createJournalFile, type JournalFileOptions, readJournalFile, resumeJournalFile } from "./journal-files.js";
export { readPatternFile, writePatternFile } from "./pattern-files.js";
export { type RecordOptions, recordRun } from "./recording.js";
export * from "./threaded.js";
