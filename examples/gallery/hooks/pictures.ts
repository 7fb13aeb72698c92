const base64 = (bytes: Uint8Array): string => btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join(''))

/** From clay to violet, as `share` goes from 0 to 1. */
const shade = (share: number): number[] => [217 - 95 * share, 119 - 9 * share, 87 + 143 * share].map(Math.round)

/** For Image: a sun over a sky that fades. */
export function sunset(width: number, height: number): { rgba: string; width: number; height: number } {
  const pixels = new Uint8Array(width * height * 4)
  for (let pixel = 0; pixel < width * height; pixel++) {
    const [x, y] = [pixel % width, Math.floor(pixel / width)]
    const sun = Math.min(1, Math.max(0, height * 0.45 - Math.hypot(x - width * 0.7, y - height)))
    const sky = shade(1 - y / height)
    pixels.set([...[255, 226, 170].map((light, index) => light * sun + sky[index]! * (1 - sun)), 255], pixel * 4)
  }
  return { rgba: base64(pixels), width, height }
}

/** For Raster: a character and two colours for each cell. */
export function ramp(columns: number, rows: number): string {
  const cells = new Uint32Array(columns * rows * 3)
  for (let cell = 0; cell < columns * rows; cell++) {
    const [red = 0, green = 0, blue = 0] = shade((cell % columns) / columns)
    cells.set([0x2588, (red << 16) | (green << 8) | blue, 0x01000000], cell * 3)
  }
  return base64(new Uint8Array(cells.buffer))
}

/** `currentColor` is the one colour in an Svg that follows the app's theme. */
export const TREND = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 150 38">
  <path d="M2 30 20 24 36 28 54 15 72 19 90 8 108 11V38H2z" fill="#d97757" opacity=".2"/>
  <path d="M2 30 20 24 36 28 54 15 72 19 90 8 108 11" fill="none" stroke="#d97757" stroke-width="2"/>
  <circle cx="108" cy="11" r="3" fill="#d97757"/>
  <text x="116" y="15" font-size="11" fill="currentColor">+18%</text>
</svg>`

/** Without `color-scheme`, an interactive Svg is a white box on dark Desktop. */
export const DOTS = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 120 24">
  <style>:root { color-scheme: light dark } circle { fill: #7a6ee6 } circle:hover { fill: #d97757 }</style>
  ${[12, 36, 60, 84, 108].map((x, index) => `<circle cx="${x}" cy="12" r="${5 + index}"><title>${index + 1}</title></circle>`).join('')}
</svg>`

/** A Shader's Svg has to be a finished scene: a phone shows nothing else. */
export const DUSK = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 160 100" preserveAspectRatio="xMidYMid slice">
  <linearGradient id="sky" x2="0" y2="1"><stop stop-color="#7a6ee6"/><stop offset="1" stop-color="#d97757"/></linearGradient>
  <rect width="160" height="100" fill="url(#sky)" opacity=".35"/>
  <path d="M0 78Q40 58 80 76T160 68V100H0z" fill="#7a6ee6" opacity=".35"/>
</svg>`
