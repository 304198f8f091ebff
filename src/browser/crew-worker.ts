import { serve } from "../engines/threads/crew.js";
import type { WorkerJob } from "../engines/threads/workers.js";

self.onmessage = ({ data }: MessageEvent<WorkerJob>) => {
  try {
    serve(data);
  } finally {
    self.close();
  }
};
