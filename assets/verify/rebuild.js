// Runs inside Claude Code, as part of the mod that `modstage verify` writes.
const idle = () => {}

function handlersOf({ type, press, props }) {
  if (type === 'Markdown') return press || props?.pressableLinks ? { onLinkPress: idle } : {}
  return { Button: { onPress: idle }, Input: { onSubmit: idle }, Select: { onSelect: idle } }[type]
}

/** Makes a tree again through the surface's constructors. `own` takes the place of what Claude Code draws itself. */
export function rebuild(node, elements, own) {
  if (node?.type === 'engine' && own) return own
  if (typeof elements[node?.type] !== 'function') return node
  return elements[node.type]({
    ...(node.hover && { hover: node.hover }),
    ...node.props,
    ...handlersOf(node),
    ...(node.children && { children: node.children.map(child => rebuild(child, elements, own)) }),
  })
}
