const stars = Array.from({ length: 60 }, (_, n) => {
  const [x, y] = [(n * n * 37 + n * 211) % 1200, (n * n * 53 + n * 97) % 380]
  return `<circle cx="${x}" cy="${y}" r="${0.7 + (n % 3) * 0.4}" opacity="${(0.9 - y / 440).toFixed(2)}"/>`
})

/** The whole scene, as a phone and Reduce Motion show it. The horizon lies at 0.3 of its height, at any crop. */
export const BAY = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1200 800" preserveAspectRatio="none">
<style>
svg { --top: #bcdcf0; --middle: #e6e4f2; --low: #ffe2c8; --sun: #fff9ec; --far: #c5bcdc; --near: #9fa6cf; --deep: #a5cde3; --stars: 0 }
@media (prefers-color-scheme: dark) {
  svg { --top: #090f2a; --middle: #2a2158; --low: #a8486b; --sun: #ffc48a; --far: #432659; --near: #1d173f; --deep: #080d24; --stars: 1 }
}
</style>
<linearGradient id="sky" x2="0" y2="1"><stop stop-color="var(--top)"/><stop offset=".66" stop-color="var(--middle)"/><stop offset="1" stop-color="var(--low)"/></linearGradient>
<linearGradient id="sea" x2="0" y2="1"><stop stop-color="var(--low)"/><stop offset=".3" stop-color="var(--middle)"/><stop offset="1" stop-color="var(--deep)"/></linearGradient>
<radialGradient id="glow"><stop stop-color="var(--sun)" stop-opacity=".6"/><stop offset="1" stop-color="var(--sun)" stop-opacity="0"/></radialGradient>
<rect width="1200" height="560" fill="url(#sky)"/>
<g fill="#fff" style="opacity: var(--stars)">${stars.join('')}</g>
<ellipse cx="560" cy="550" rx="420" ry="150" fill="url(#glow)"/>
<path d="M560 505h.01" stroke="var(--sun)" stroke-width="46" stroke-linecap="round" vector-effect="non-scaling-stroke"/>
<path d="M0 560V490l70-34 60 28 80-44 90 58 70 14 110 48zM660 560l120-44 70 10 110-62 90 34 80-26 70 22v66z" fill="var(--far)"/>
<path d="M0 560v-38l90-22 110 34 130 26zM850 560l130-30 90 8 130-34v56z" fill="var(--near)"/>
<rect y="560" width="1200" height="240" fill="url(#sea)"/>
</svg>`
