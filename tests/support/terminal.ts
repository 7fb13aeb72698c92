import { drawTree } from '../../renderers/terminal/draw-tree.ts'
import { visibleLines } from '../../renderers/terminal/text/visible-lines.ts'

const element =
  type =>
  (props, ...children) => ({ type, props, children: children.flat() })
export const Box = element('Box')
export const Text = element('Text')
export const Column = (...children) => Box({ flexDirection: 'column' }, ...children)

/** Options for `drawTree`: an unfocused dock, unless told otherwise. */
export const dock = ({ view, ...options } = {}) => ({
  columns: 20,
  rows: 10,
  terminalColumns: 200,
  theme: 'dark',
  isFilled: true,
  view: { offset: 0, isFocused: view?.ring !== undefined, fields: {}, ...view },
  ...options,
})

export const rowText = line => line.map(run => run.text).join('')

export const screenOf = (tree, options) => visibleLines(drawTree(tree, dock(options)).lines).map(rowText)
