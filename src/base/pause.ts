/** How long work may go on between pauses. */
export const SLICE_MILLISECONDS = 30;

/**
 * Lets the event loop turn once, so that signals, keys and messages are seen. A timer would do, but costs
 * 1 to 4 ms a turn and is throttled in a hidden page.
 */
export function pause(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}
