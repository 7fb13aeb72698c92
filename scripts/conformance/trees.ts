import { openRealPane, type PaneSetting, type RealPane } from '../../app/verify/claude/real-pane.ts'
import { readJsonLines, type Recording, toJsonLines } from './recording.ts'

type Entry = Partial<PaneSetting> & { id: string; columns: number; tree: unknown; lines?: unknown; refused?: true }

export const treesRecording = (file: string): Recording => ({
  file,
  async record(build) {
    const entries = readJsonLines<Entry>(file)
    let open: { key: string; pane: RealPane } | undefined
    for (const entry of entries) {
      const { terminalColumns = 200, rows = 60, theme, hyperlinks, background } = entry
      const setting = { terminalColumns, rows, theme, hyperlinks, background }
      const key = JSON.stringify(setting)
      if (open?.key !== key) {
        await open?.pane.close()
        open = { key, pane: await openRealPane(build, setting) }
      }
      const drawing = await open.pane.draw(entry.tree, entry.columns)
      // The reason for a refusal is Claude Code's own wording, so only the fact is kept.
      const outcome =
        'refused' in drawing ? { lines: undefined, refused: true } : { lines: drawing.lines, refused: undefined }
      Object.assign(entry, outcome)
    }
    await open?.pane.close()
    return toJsonLines(entries)
  },
})
