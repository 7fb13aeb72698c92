import type { ReactNode } from 'react'
import type { Settings } from '../../wire/setup.ts'
import { changeSetup } from '../state/actions.ts'
import { useStore } from '../state/store.ts'

type Preset = Pick<Settings, 'columns' | 'rows' | 'paneColumns'>

/** The pane widths are those that Desktop has been seen at. The terminal docks a pane from 110 columns. */
const PRESETS: Record<string, Preset> = {
  "Story's size": { columns: undefined, rows: undefined, paneColumns: undefined },
  'Small: 80×24, 31': { columns: 80, rows: 24, paneColumns: 31 },
  'Snug: 110×30, 40': { columns: 110, rows: 30, paneColumns: 40 },
  'Usual: 160×40, 48': { columns: 160, rows: 40, paneColumns: 48 },
  'Wide: 200×50, 75': { columns: 200, rows: 50, paneColumns: 75 },
  'Huge: 240×60, 94': { columns: 240, rows: 60, paneColumns: 94 },
}

export function SizePresets(): ReactNode {
  const { columns, rows, paneColumns } = useStore(({ setup }) => setup)
  const [chosen] =
    Object.entries(PRESETS).find(
      ([, size]) => size.columns === columns && size.rows === rows && size.paneColumns === paneColumns,
    ) ?? []
  return (
    <select
      aria-label="Size"
      title="The terminal's window, then the pane's columns elsewhere"
      value={chosen ?? ''}
      onChange={({ target }) => changeSetup({ ...PRESETS[target.value], dockColumns: undefined })}
    >
      {chosen === undefined && <option value="">Custom size</option>}
      {Object.keys(PRESETS).map(name => (
        <option key={name}>{name}</option>
      ))}
    </select>
  )
}
