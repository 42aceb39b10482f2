import type { LitElement, ReactiveController } from "lit";

/** Tracks the size of its host's content box in pixels. It is zero before the first layout. */
export class SizeController implements ReactiveController {
  width = 0;
  height = 0;
  private readonly observer = new ResizeObserver(([{ contentRect }]) => {
    this.width = contentRect.width;
    this.height = contentRect.height;
    this.host.requestUpdate();
  });

  constructor(private readonly host: LitElement) {
    host.addController(this);
  }

  hostConnected(): void {
    this.observer.observe(this.host);
  }

  hostDisconnected(): void {
    this.observer.disconnect();
  }
}
