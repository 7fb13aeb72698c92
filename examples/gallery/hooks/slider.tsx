import type { ClientModule } from 'claude-code'

/** A Client hears the pointer itself, so the knob follows a drag with no hook in between. */
const Slider: ClientModule<{ cells: number }, number> = ({ cells }, surface) => {
  const { Box, Text } = surface.elements
  const last = cells - 1
  const share = surface.state ?? 0.65
  const knob = Math.round(share * last)
  surface.onPointer(({ x, button }) => {
    if (button === 'left') surface.setState(Math.min(1, Math.max(0, x / last)))
  })
  return (
    <Box mono>
      <Text color="claude" wrap="truncate">
        {'━'.repeat(knob)}●
      </Text>
      <Text color="subtle" wrap="truncate">
        {'─'.repeat(last - knob)}
      </Text>
      <Box flexShrink={0}>
        <Text> {Math.round(share * 100)}%</Text>
      </Box>
    </Box>
  )
}

export default Slider
