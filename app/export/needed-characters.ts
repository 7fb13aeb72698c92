import { characters } from '../../engine/sites/keys.ts'
import { drawScreen } from '../../renderers/terminal/screen/draw-screen.ts'
import { linesToText } from '../../renderers/terminal/output/text.ts'
import type { Packed } from '../wire/packed.ts'
import type { Recording } from '../wire/recording.ts'

/** With the character before, which a mark or a keycap joins. The page's own characters hold the rest of ASCII. */
const BEYOND_ASCII = /[ -~]?[^\0-~]{1,1000}/gu
const MOST_CODE_POINT = 0x10_ffff

/** Markdown and an Svg may spell a character by its number. */
const spelledOut = (text: string): string =>
  text.replace(/&#(x[\da-f]{1,6}|\d{1,7});/gi, (_, code: string) =>
    String.fromCodePoint(Math.min(Number(/^x/i.test(code) ? `0${code}` : code), MOST_CODE_POINT)),
  )

/** Each character that the recording can come to show, once. An emoji of several code points is one. */
export function neededCharacters({ mods }: Recording, packed: Packed): string[] {
  const takes = mods.flatMap(({ stories }) => stories.flatMap(story => story.takes.dark.terminal))
  // A Raster's characters are in no text.
  const screens = [...new Set(takes.map(({ frame }) => frame))].map(frame => linesToText(drawScreen(frame).lines))
  const texts = [...packed.filter(entry => typeof entry === 'string').map(spelledOut), ...screens]
  const runs = new Set(texts.flatMap(text => text.match(BEYOND_ASCII) ?? []))
  return [...new Set([...runs].flatMap(run => [run, run.normalize(), run.toUpperCase()].flatMap(characters)))].sort()
}
