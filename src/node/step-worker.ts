import { workerData } from "node:worker_threads";
import { serve } from "../engines/threads/crew.js";
import type { WorkerJob } from "../engines/threads/workers.js";

serve(workerData as WorkerJob);
