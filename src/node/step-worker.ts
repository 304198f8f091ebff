import { parentPort } from "node:worker_threads";
import { serve } from "../engines/thread-pool.js";

parentPort?.once("message", serve);
