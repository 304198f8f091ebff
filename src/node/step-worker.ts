import { parentPort } from "node:worker_threads";
import { serve } from "../engines/threads/crew.js";

parentPort?.once("message", serve);
