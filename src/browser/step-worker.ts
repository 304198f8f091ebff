import { serve } from "../engines/thread-pool.js";
import type { WorkerJob } from "../engines/threads.js";

self.onmessage = ({ data }: MessageEvent<WorkerJob>) => {
  try {
    serve(data);
  } finally {
    self.close();
  }
};
