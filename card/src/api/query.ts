/**
 * The result of the latest request. At most one request is in flight, and one more is queued, so
 * that a drag cannot build up a backlog on a slow server.
 */
export class Query<T> {
  result?: T;
  error?: unknown;
  /** Whether `result` and `error` belong to a request that has been superseded. */
  isPending = false;
  private dependencies?: unknown[];
  private queuedRequest?: () => Promise<T>;
  private readonly host: { requestUpdate(): void };

  constructor(host: { requestUpdate(): void }) {
    this.host = host;
  }

  /** Run `request`, unless all `dependencies` are identical to those of the previous call. */
  update(dependencies: unknown[], request: () => Promise<T>): void {
    if (this.dependencies?.every((value, index) => value === dependencies[index])) return;
    this.dependencies = dependencies;
    this.queuedRequest = request;
    if (!this.isPending) void this.runQueuedRequests();
  }

  private async runQueuedRequests(): Promise<void> {
    this.isPending = true;
    while (this.queuedRequest) {
      const request = this.queuedRequest;
      this.queuedRequest = undefined;
      try {
        this.result = await request();
        this.error = undefined;
      } catch (error) {
        this.result = undefined;
        this.error = error;
      }
      this.host.requestUpdate();
    }
    this.isPending = false;
  }
}
