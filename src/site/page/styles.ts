/** Controls are 44 pixels high for a finger, and boxes have 16-pixel text, below which a phone zooms in on them. */
export const STYLES = `
:host {
  --accent: var(--wayfolk-accent, #1757c9);
  --line: #d3d8e0;
  display: block; height: 36rem; min-height: 26rem; position: relative; container-type: inline-size;
  color: #18202e; background: #fff; color-scheme: light; line-height: 1.35; text-align: start;
}
:host([hidden]), [hidden] { display: none !important; }
* { box-sizing: border-box; }
:focus-visible { outline: 3px solid var(--accent); outline-offset: -3px; }
button, input { font: inherit; color: inherit; }
button { min-width: 44px; min-height: 44px; border: 1px solid var(--line); border-radius: 8px; background: #fff; cursor: pointer; }
button:hover { background: #eef2f9; }
small { color: #545e70; font-size: 0.85em; }
.notice { margin: 0; padding: 1rem; }
.icon { display: grid; place-items: center; padding: 0; }
.icon svg { width: 22px; height: 22px; fill: none; stroke: currentColor; stroke-width: 2; stroke-linecap: round; stroke-linejoin: round; }

.finder {
  position: absolute; inset: 0; display: grid;
  grid-template: "search" auto "map" minmax(9rem, 1fr) "answer" fit-content(34%) / minmax(0, 1fr);
}
.search { grid-area: search; display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 6px 8px; padding: 8px 12px 0; border-bottom: 1px solid var(--line); }
.search > .icon { grid-area: 1 / 2 / 3; align-self: center; }
.place { grid-column: 1; position: relative; display: flex; align-items: center; }
.place label { flex: none; width: 3.3em; font-weight: 600; }
.place input { flex: 1; width: 0; height: 44px; padding: 0 10px; border: 1px solid #7b8494; border-radius: 8px; background: #fff; font-size: max(16px, 1em); }
.place input[aria-invalid="true"] { border: 2px solid #b3261e; }
[role="listbox"] {
  position: absolute; z-index: 3; inset: 100% 0 auto 3.3em; max-height: 17rem; overflow: auto; margin: 2px 0 0; padding: 0;
  list-style: none; border: 1px solid var(--line); border-radius: 8px; background: #fff; box-shadow: 0 6px 18px #0003;
}
[role="option"] { padding: 11px 10px; cursor: pointer; overflow-wrap: anywhere; }
[role="option"]:hover { background: #eef2f9; }
[role="option"][aria-selected="true"] { background: #e2ebfc; outline: 2px solid var(--accent); outline-offset: -2px; }
.switch { justify-self: start; display: flex; align-items: center; gap: 8px; min-height: 44px; margin: -6px 0 0 3.3em; cursor: pointer; }
.switch input { width: 22px; height: 22px; margin: 0; accent-color: var(--accent); outline-offset: 2px; }

.answer { grid-area: answer; min-height: 0; overflow: auto; padding: 10px 12px; border-top: 1px solid var(--line); overflow-wrap: anywhere; }
.answer p { margin: 0; font-weight: 600; }
.choices { display: flex; flex-wrap: wrap; gap: 6px; }
.choices button { margin-top: 8px; padding: 0 12px; }
ol { margin: 6px -6px 0; padding: 0; list-style: none; counter-reset: step; }
ol button { display: flex; align-items: center; gap: 10px; width: 100%; padding: 4px 6px; border: 0; text-align: start; counter-increment: step; }
ol button::before {
  content: counter(step); flex: none; display: grid; place-items: center; box-sizing: border-box; width: 26px; height: 26px;
  border: 2px solid var(--accent); border-radius: 50%; color: var(--accent); font-size: 13px; font-weight: 700;
}
ol [aria-current] { background: #e2ebfc; }
ol [aria-current]::before { color: #fff; background: var(--accent); }

.map { grid-area: map; position: relative; overflow: hidden; background: #fff; }
.canvas { position: absolute; inset: 0; touch-action: none; user-select: none; -webkit-user-select: none; cursor: grab; forced-color-adjust: none; background: #fff; }
.canvas svg { display: block; width: 100%; height: 100%; }
.floors, .zoom { position: absolute; z-index: 1; display: flex; gap: 4px; padding: 8px; }
.floors { top: 0; left: 0; max-width: 100%; overflow: auto; }
.zoom { right: 0; bottom: 0; }
.floors button, .zoom button { box-shadow: 0 1px 4px #0003; }
.floors button { flex: none; padding: 0 12px; font-weight: 600; }
.floors .used { border-bottom: 4px solid var(--accent); }
.floors [aria-pressed="true"] { color: #fff; background: #1c2b45; }
.floors [aria-pressed="true"]:focus-visible { outline-offset: 1px; }
.route, .casing { fill: none; stroke: var(--accent); stroke-width: 5; stroke-linecap: round; stroke-linejoin: round; }
.casing { stroke: #fff; stroke-width: 9; }
text { font-size: 12px; font-weight: 700; text-anchor: middle; dominant-baseline: central; }
.name { font-size: 14px; fill: #18202e; stroke: #fff; stroke-width: 5; stroke-linejoin: round; paint-order: stroke; }
.quiet { font-size: 13px; font-weight: 400; stroke-width: 3; }
.step circle { fill: #fff; stroke: var(--accent); stroke-width: 2; }
.step text, .current circle { fill: var(--accent); }
.current text, .goal circle { fill: #fff; }
.start circle { fill: #137a3f; stroke: #fff; stroke-width: 3; }
.goal path { fill: #c5221f; stroke: #fff; stroke-width: 2; }

@container (min-width: 40rem) {
  .finder { grid-template: "search map" auto "answer map" minmax(0, 1fr) / minmax(18rem, min(23rem, 35%)) minmax(0, 1fr); }
  .search { padding-top: 12px; }
  .answer { border-top: 0; }
  .zoom { flex-direction: column; }
  .map { border-left: 1px solid var(--line); }
}
@media (forced-colors: active) {
  .floors [aria-pressed="true"], ol [aria-current] { outline: 3px solid Highlight; }
}
`
