import { type Fields, isFields } from '../../engine/protocol/fields.ts'

/** A Progress with no value is a spinner, which is never the same twice. Its label keeps its place. */
function stilled(node: Fields): Fields {
  const { value, label } = isFields(node.props) ? node.props : {}
  return value === undefined ? { type: 'Text', children: [label] } : node
}

/**
 * A tree that can be drawn without the mod. A Client or Shader needs the mod's code, so a Box round what it drew
 * takes its place. The kit supplies Claude Code's own drawing; in the terminal, our stand-in for it is drawn.
 */
export function withoutCode(node: unknown, target: 'kit' | 'terminal'): unknown {
  if (!isFields(node)) return node
  if (node.type === 'engine' && target === 'kit') return { type: 'engine', ref: node.ref }
  if (node.type === 'Progress' && target === 'terminal') return stilled(node)
  const children = Array.isArray(node.children) ? node.children.map(child => withoutCode(child, target)) : node.children
  if (node.type !== 'Client' && node.type !== 'Shader' && node.type !== 'engine') return { ...node, children }
  const { width, height, flexGrow } = isFields(node.props) ? node.props : {}
  return { type: 'Box', props: { flexDirection: 'column', width, height, flexGrow }, children }
}
