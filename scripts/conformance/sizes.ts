import { join } from 'node:path'
import { readJsonLines, type Recording, toJsonLines } from './recording.ts'
import { watchMod } from './watched-mod.ts'

type Entry = { asked: string; fullscreen: boolean; terminal: [columns: number, rows: number] }

const SETTLED_MS = 400

/** `asked` is `default`, `full`, or `$.ui.open`'s numbers written as `columns:200 rows:200`. */
function openArguments(asked: string): object {
  if (asked === 'full') return { placement: 'full' }
  return Object.fromEntries(Array.from(asked.matchAll(/(\w+):(\d+)/g), ([, name, value]) => [name, Number(value)]))
}

export const sizesRecording = (file: string, modsFolder: string): Recording => ({
  file,
  async record(build) {
    const measured: object[] = []
    for (const { asked, fullscreen, terminal } of readJsonLines<Entry>(file)) {
      const isBand = asked === 'band'
      const [columns, rows] = terminal
      const mod = await watchMod(build, [join(modsFolder, isBand ? 'band' : 'long-list')], {
        columns,
        rows,
        fullscreen,
      })
      await mod.command(isBand ? 'band 100' : `list ${JSON.stringify(openArguments(asked))}`)
      await mod.stillFor(SETTLED_MS)
      const { props, viewport } = await mod.waitFor('the site', () => mod.lastRender(isBand ? 'AbovePrompt' : 'Pane'))
      await mod.close()
      const { placement = 'band', bodyColumns, maxRows, scroll } = props
      const size = { bodyColumns, bodyRows: scroll.bodyRows, maxRows, viewport: [viewport.columns, viewport.rows] }
      measured.push({ asked, fullscreen, terminal, placement, ...size })
    }
    return toJsonLines(measured)
  },
})
