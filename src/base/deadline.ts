export class DeadlinePassed extends Error {}

/**
 * Gives `work` a signal that aborts with `cancel` or after `ms`. It then fails with the reason of `cancel`, or with
 * `DeadlinePassed`. Node 20 can collect an `AbortSignal.timeout` that only `AbortSignal.any` holds, and it never fires.
 */
export async function withDeadline<T>(
  ms: number,
  cancel: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), ms);
  try {
    return await work(AbortSignal.any([cancel, deadline.signal]));
  } catch (error) {
    cancel.throwIfAborted();
    throw deadline.signal.aborted ? new DeadlinePassed(`Not done within ${ms} ms.`) : error;
  } finally {
    clearTimeout(timer);
  }
}
