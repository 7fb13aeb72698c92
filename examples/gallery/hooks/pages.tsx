import type { Elements } from 'claude-code'

/** The elements that every surface has. */
type Common = Pick<Elements['vscode'], Exclude<keyof Elements['vscode'], 'Svg'>>
type Say = (words: string) => void

const KEYS = ['text', 'inactive', 'subtle', 'claude', 'suggestion', 'success', 'warning', 'error']
const RAW = ['red', 'cyan', '#b07cf0', 'rgb(40,160,140)']
const PATH = 'packages/storefront/checkout/src/pricing/coupons/seasonal/apply-best-coupon.test.ts'

export const BRANCHES = [{ value: 'main' }, { value: 'next' }, { value: 'release', label: 'release/4.2' }]

export const text = ({ Box, Text }: Common) => (
  <Box flexDirection="column" gap={1}>
    <Box columnGap={2} alignItems="flex-end" flexWrap="wrap">
      {(['title', 'heading', 'body', 'footnote', 'caption'] as const).map(size => (
        <Text size={size}>{size}</Text>
      ))}
    </Box>
    <Box columnGap={2} flexWrap="wrap">
      {(['regular', 'medium', 'semibold', 'bold'] as const).map(weight => (
        <Text weight={weight}>{weight}</Text>
      ))}
    </Box>
    <Text>
      <Text italic>italic</Text> <Text underline>underline</Text> <Text strikethrough>struck</Text>{' '}
      <Text inverse> inverse </Text> <Text dimColor>dim</Text> <Text mono>mono</Text> <Text tabular>11:41</Text>
    </Text>
    <Box columnGap={2} flexWrap="wrap">
      {[...KEYS, ...RAW].map(color => (
        <Text>
          <Text color={color}>●</Text> {color}
        </Text>
      ))}
    </Box>
    <Box flexDirection="column">
      <Text wrap="truncate-end">{PATH}</Text>
      <Text wrap="truncate-middle">{PATH}</Text>
      <Text wrap="truncate-start">{PATH}</Text>
    </Box>
    <Text dimColor maxLines={2}>
      With maxLines, a paragraph stops after its second row and ends in an ellipsis, however much more it has to say,
      and however wide or narrow the pane that it finds itself in happens to be.
    </Text>
    <Text>한국어 日本語 中文 🚀 ✅ ⣿⣷⣄</Text>
  </Box>
)

export const layout = ({ Box, Text }: Common) => (
  <Box flexDirection="column" gap={1}>
    <Box columnGap={1} flexWrap="wrap">
      {['single', 'round', 'bold', 'double'].map(borderStyle => (
        <Box borderStyle={borderStyle} borderColor="subtle">
          <Text>{borderStyle}</Text>
        </Box>
      ))}
    </Box>
    <Box columnGap={1} alignItems="flex-start">
      {(['xs', 'sm', 'md', 'lg'] as const).map(step => (
        <Box padding={step} backgroundColor="#5b4fc4">
          <Text color="#ffffff">{step}</Text>
        </Box>
      ))}
    </Box>
    <Box mono flexDirection="column">
      <Text color="success">█▀▀ █▀█ █ █▀▄ A mono Box keeps</Text>
      <Text color="success">█▄█ █▀▄ █ █▄▀ its columns.</Text>
    </Box>
    <Box overflowX="scroll" flexDirection="column">
      <Text mono>{'region    p50    p90    p99    errors    requests    saturation'}</Text>
      <Text mono dimColor>
        {'eu-west   12ms   48ms   210ms  0.02%     1,204,332   41%'}
      </Text>
    </Box>
    <Box key="hover" borderStyle="round" borderColor="subtle" hover={{ borderColor: 'claude' }} columnGap={1}>
      <Text hover={{ color: 'claude' }}>Point here</Text>
      <Box display="none" hover={{ display: 'flex' }}>
        <Text dimColor>and this appears</Text>
      </Box>
    </Box>
    <Box height={1} marginLeft={1}>
      <Box position="absolute" blur={1.2} width={8} height={1} backgroundColor="#a8482a" />
      <Box position="absolute" width={8} justifyContent="center" backgroundColor="#a8482a">
        <Text color="#ffffff">blur</Text>
      </Box>
    </Box>
  </Box>
)

export const controls = ({ Box, Button, Input, Progress, Select, Text }: Common, say: Say) => (
  <Box flexDirection="column" gap={1}>
    <Box columnGap={1} alignItems="center" flexWrap="wrap">
      <Button label="Save" variant="primary" hotkey="s" autoFocus onPress={() => say('Saved')} />
      <Button label="Undo" onPress={() => say('Undone')} />
      <Button label="Dim" dimColor onPress={() => say('Dim')} />
      <Button label="Plain" plain hotkey="p" onPress={() => say('Plain')} />
      <Button label="Close" role="dismiss" onPress={() => say('Dismissed')} />
    </Box>
    <Button key="card" label="Open #482" onPress={() => say('Opened')}>
      <Box flexDirection="column">
        <Text weight="semibold">#482 Batch the coupon requests</Text>
        <Text dimColor>A card, where the surface draws one</Text>
      </Box>
    </Button>
    <Select key="branch" label="Branch" options={BRANCHES} value="next" onSelect={say} />
    <Input key="title" label="Title" value="Faster checkout" submitLabel="rename" onSubmit={say} />
    <Input key="notes" placeholder="Notes, on several rows" rows={2} onSubmit={say} />
    <Progress label="Uploading" value={412} max={900} valueText="412 of 900" color="success" />
    <Progress label="Waiting for the runner" />
  </Box>
)

const GUIDE = `## Release notes

Coupons load **ten times** faster. See \`applyBest\` and [the guide](https://example.com/guide).

- [x] Batch the requests
- [ ] Cache the result

> Rounding is unchanged.

| Step | Before | After |
| --- | ---: | ---: |
| Coupons | 840 ms | 82 ms |`

const DIFF = `@@ -7,3 +7,3 @@
 function load(codes) {
-  return codes.map(fetchOne)
+  return fetchAll(codes)
 }`

export const documents = ({ Box, Code, Markdown }: Common) => (
  <Box flexDirection="column" gap={1}>
    <Markdown text={GUIDE} />
    <Code source={DIFF} format="diff" language="js" />
  </Box>
)
