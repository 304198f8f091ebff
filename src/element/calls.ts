// Calls from a page to an object in a worker. session/remote.ts does this for the app, with a library that the
// element would have to carry twice, and whose calls never end once the other side is gone.
import { messageOf } from "../base/errors.js";

export type Remote<Service> = {
  [Name in keyof Service]: Service[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

type Method = (...args: unknown[]) => Promise<{ bitmap?: ImageBitmap } | undefined>;
type Call = readonly [id: number, method: string, args: unknown[]];
type Answer = readonly [id: number, result: unknown, error?: Pick<Error, "name" | "message">];

/** Answers calls, which begin in the order in which they were made. A result's `bitmap` is moved, not copied. */
export function offer(service: object, port: MessagePort): void {
  const answer = async ([id, method, args]: Call): Promise<void> => {
    try {
      const result = await (service as Record<string, Method>)[method](...args);
      port.postMessage([id, result] satisfies Answer, result?.bitmap ? [result.bitmap] : []);
    } catch (error) {
      port.postMessage([id, null, { name: (error as Error).name, message: messageOf(error) }] satisfies Answer);
    }
    if (method === "dispose") port.close();
  };
  port.onmessage = ({ data }: MessageEvent<Call>) => void answer(data);
}

/** When `ended` is aborted, the service's `dispose` is called, and all calls fail for that reason. */
export function connect<Service extends { dispose(): void }>(port: MessagePort, ended: AbortSignal): Remote<Service> {
  const waiting = new Map<number, readonly [(result: unknown) => void, (error: unknown) => void]>();
  let calls = 0;
  port.onmessage = ({ data: [id, result, error] }: MessageEvent<Answer>) => {
    if (error) waiting.get(id)?.[1](Object.assign(new Error(error.message), { name: error.name }));
    else waiting.get(id)?.[0](result);
    waiting.delete(id);
  };
  ended.addEventListener("abort", () => {
    port.postMessage([-1, "dispose", []] satisfies Call);
    port.close();
    for (const [, reject] of waiting.values()) reject(ended.reason);
  });
  const call = (method: string, ...args: unknown[]): Promise<unknown> =>
    new Promise((resolve, reject) => {
      ended.throwIfAborted();
      port.postMessage([++calls, method, args] satisfies Call);
      waiting.set(calls, [resolve, reject]);
    });
  return new Proxy({} as Remote<Service>, { get: (_, method: string) => call.bind(undefined, method) });
}
