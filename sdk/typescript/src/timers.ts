/** A timer of more milliseconds than this would fire at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Waits for `work`, and calls `interrupt` if that takes longer than `secs`. */
export async function withTimeout<T>(work: Promise<T>, secs: number, interrupt: () => void): Promise<T> {
  const timer = setTimeout(interrupt, Math.min(secs * 1000, LONGEST_TIMER_MS));
  try {
    return await work;
  } finally {
    clearTimeout(timer);
  }
}

export async function sleep(secs: number, signal?: AbortSignal): Promise<void> {
  signal?.throwIfAborted();
  let wake!: () => void;
  const woken = new Promise<void>((resolve) => (wake = resolve));
  signal?.addEventListener("abort", wake);
  await withTimeout(woken, secs, wake);
  signal?.removeEventListener("abort", wake);
  signal?.throwIfAborted();
}

/** Keeps the clients of a lost node from all coming back at once. */
export function jitter(secs: number): number {
  return secs * (0.5 + Math.random() / 2);
}
