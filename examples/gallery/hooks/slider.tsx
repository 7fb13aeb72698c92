import type { ClientModule } from 'claude-code'

const CELLS = 24

/** A Client hears the pointer itself, so the knob follows a drag with no hook in between. */
const Slider: ClientModule<null, number> = (_, surface) => {
  const { Box, Text } = surface.elements
  const knob = surface.state ?? 15
  surface.onPointer(({ x, button }) => {
    if (button === 'left') surface.setState(Math.min(CELLS - 1, Math.max(0, x)))
  })
  return (
    <Box mono>
      <Text color="claude" wrap="truncate">
        {'━'.repeat(knob)}●
      </Text>
      <Text color="subtle" wrap="truncate">
        {'─'.repeat(CELLS - 1 - knob)}
      </Text>
      <Box flexShrink={0}>
        <Text> {Math.round((knob / (CELLS - 1)) * 100)}%</Text>
      </Box>
    </Box>
  )
}

export default Slider
