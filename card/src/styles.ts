import { css } from "lit";

/** Every color comes from the theme. */
export const sharedStyles = css`
  :host {
    display: block;
    --surface: var(--ha-card-background, var(--card-background-color));
    --small: var(--ha-font-size-s, 12px);
    --large: var(--ha-font-size-l, 16px);
  }
  * {
    box-sizing: border-box;
  }
  p,
  h2 {
    margin: 0;
  }
  h2 {
    font-size: var(--large);
    font-weight: 500;
    line-height: 1.3;
    text-wrap: balance;
  }
  a {
    color: var(--primary-color);
    font-weight: 500;
    text-decoration: none;
  }
  button {
    padding: 0;
    border: 0;
    background: none;
    color: inherit;
    font: inherit;
    cursor: pointer;
  }
  button:disabled {
    opacity: 0.4;
    cursor: default;
  }
  :focus-visible {
    outline: 2px solid var(--primary-color);
    outline-offset: 1px;
  }
  .icon {
    flex: none;
    width: var(--size, 20px);
    height: var(--size, 20px);
    fill: currentColor;
  }
  .secondary {
    color: var(--secondary-text-color);
    font-size: var(--small);
  }
  .cold {
    --status-color: var(--blue-color);
  }
  .comfortable {
    --status-color: var(--green-color);
  }
  .warm {
    --status-color: var(--orange-color);
  }
  .heat {
    --status-color: var(--state-climate-heat-color, var(--deep-orange-color));
  }
  .cool {
    --status-color: var(--state-climate-cool-color, var(--blue-color));
  }
  .chip,
  .control {
    display: flex;
    align-items: center;
    justify-content: center;
    gap: 6px;
    font-size: var(--small);
    font-weight: 500;
    transition: background-color 180ms;
  }
  .chip {
    --size: 18px;
    min-height: 32px;
    padding: 0 11px 0 8px;
    border: 1px solid var(--divider-color);
    border-radius: 16px;
  }
  .control {
    min-width: 40px;
    min-height: 40px;
    border-radius: var(--ha-border-radius-lg, 12px);
    background: color-mix(in srgb, var(--disabled-color) 20%, transparent);
  }
  @media (hover: hover) {
    :is(.chip, .control):enabled:hover {
      background: color-mix(in srgb, var(--disabled-color) 35%, transparent);
    }
  }
  button:is(.chip, .control):enabled[aria-pressed="true"] {
    border-color: transparent;
    background: color-mix(in srgb, var(--status-color, var(--primary-color)) 22%, transparent);
  }
  .chips {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
  }
  .badge {
    --size: 24px;
    display: grid;
    flex: none;
    place-content: center;
    width: 40px;
    height: 40px;
    border-radius: 50%;
    background: color-mix(in srgb, currentColor 20%, transparent);
    color: var(--status-color, var(--secondary-text-color));
  }
  .notice {
    --status-color: var(--info-color);
    display: flex;
    align-items: center;
    gap: 8px;
    padding: 8px;
    border-radius: 8px;
    background: color-mix(in srgb, var(--status-color) 12%, transparent);
    font-size: var(--small);
    line-height: 1.4;
  }
  .notice.warning {
    --status-color: var(--warning-color);
  }
  .notice .icon {
    color: var(--status-color);
  }
  .fields {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
  }
  .field {
    display: flex;
    flex: 1 1 110px;
    flex-direction: column;
    justify-content: center;
    min-width: 0;
    min-height: 48px;
    padding: 2px 8px;
    border-radius: var(--ha-border-radius-lg, 12px);
    background: color-mix(in srgb, var(--disabled-color) 20%, transparent);
  }
  .field > span {
    padding: 0 4px;
    color: var(--secondary-text-color);
    font-size: 11px;
    line-height: 1.3;
  }
  .field :is(select, input) {
    width: 100%;
    min-height: 24px;
    padding: 0;
    border: 0;
    background: none;
    color: inherit;
    font: inherit;
    font-weight: 500;
  }
  .field input {
    padding-inline-start: 3px;
  }
  option {
    background: var(--card-background-color);
  }
  /* The headline figures of a panel. */
  .figures {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: 0 16px;
    font-size: var(--ha-font-size-xl, 20px);
    line-height: 1.3;
  }
  .summary {
    line-height: 1.4;
    text-align: center;
  }
  [aria-busy="true"] {
    opacity: 0.5;
    transition: opacity 150ms 200ms;
  }
  .legend {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: 2px 12px;
  }
  .legend > span {
    display: flex;
    align-items: center;
    gap: 5px;
  }
  text {
    fill: var(--secondary-text-color);
    font-size: 11px;
  }
  .grid {
    stroke: var(--divider-color);
  }
`;
