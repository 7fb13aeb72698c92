/**
 * Each case is a tree that trips a rule, and its mended twin. A name that starts with a code such as `C3` is a fault that
 * a mod's author has reported. `columns` is the first width that breaks.
 */
const svg = (attributes = '') => `'<svg viewBox="0 0 40 10" ${attributes}><rect width="40" height="10"/></svg>'`
const column = children => `<Box flexDirection="column">${children}</Box>`
const rows = (count, row) => column(`{Array.from({ length: ${count} }, (_, n) => ${row})}`)
const button = props => `<Button ${props} onPress={() => {}} />`
const PNG = "'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=='"
const image = source => `<Image alt="dot" columns={2} rows={1} source={${source}} />`
const card = side =>
  column(
    `<Box key="tip" alignSelf="flex-end"><Text>?</Text><Box position="absolute" top={1} ${side}={0} width={14} display="none" hover={{ display: 'flex' }}><Text>What this is</Text></Box></Box><Text>Use</Text>`,
  )
const hoverCard = props => `<Box ${props} display="none" hover={{ display: 'flex' }}><Text>details</Text></Box>`
const message = props =>
  `<Box ${props}><Text wrap="truncate">The build failed on main</Text><Box flexShrink={0} width={70}>${['Retry', 'Logs', 'Hide'].map(label => button(`label="${label}"`)).join('')}</Box></Box>`
const read = expression => `<Text>{((text) => ${expression})(await $.fs.read('notes.txt'))}</Text>`
const notes = { world: { files: { 'notes.txt': 'buy milk' } } }
const plain = "text.replace(/[\\u0000-\\u001f]/g, '')"

const CASES = {
  refused: {
    'B1 a fractional generation': {
      bad: image("{ file: '/tmp/a.png', format: 'png', generation: 1.5 }"),
      good: image("{ file: '/tmp/a.png', format: 'png', generation: 1 }"),
    },
    'B2 bytes that are no PNG': { bad: image("{ png: 'aGVsbG8h' }"), good: image(`{ png: ${PNG} }`) },
    'B3 an Svg that is too long': {
      surface: 'desktop',
      bad: `<Svg alt="bar" source={${svg()} + ' '.repeat(140000)} />`,
      good: `<Svg alt="bar" source={${svg()}} />`,
    },
    'B6 a width that is whole only for some values': {
      bad: '<Box width={`${(1000 / e.props.bodyColumns)}%`}><Text>a</Text></Box>',
      good: '<Box width={`${Math.round(1000 / e.props.bodyColumns)}%`}><Text>a</Text></Box>',
    },
    'B9 an Svg with no width in a Client': {
      surface: 'desktop',
      bad: '<Client key="c" module="./client.tsx" props={{}} />',
      good: '<Client key="c" module="./client.tsx" props={{ width: 40, height: 10 }} />',
    },
    'H1 next(e) in a Box with a width': {
      bad: '<Box width={20}>{await next(e)}</Box>',
      good: '<Box>{await next(e)}</Box>',
    },
  },
  'hook-failed': {
    'B10 a variable named h': { bad: '(h => <Text>{h}</Text>)(3)', good: '(hours => <Text>{hours}</Text>)(3)' },
    'a hotkey in upper case': { bad: button('label="Go" hotkey="G"'), good: button('label="Go" hotkey="g"') },
    'a negative repeat in a narrow dock': {
      bad: "<Text>{'.'.repeat(e.props.bodyColumns - 30)}</Text>",
      good: "<Text>{'.'.repeat(Math.max(0, e.props.bodyColumns - 30))}</Text>",
      columns: 29,
    },
    'a buffer too small for a wide pane': {
      bad: "<Text>{'.'.repeat(66 - e.props.bodyColumns)}</Text>",
      good: "<Text>{'.'.repeat(Math.max(0, 66 - e.props.bodyColumns))}</Text>",
      columns: 67,
    },
    'a seat that was not thought of': {
      surface: 'desktop',
      bad: "<Text>{{ dock: 'a', full: 'b' }[e.props.placement].trim()}</Text>",
      good: "<Text>{{ dock: 'a', full: 'b' }[e.props.placement] ?? 'c'}</Text>",
      columns: 30,
    },
  },
  'redraw-loop': {
    'a drawing that asks for another': {
      bad: "(e.props.bodyColumns === 71 && $.ui.invalidate('ui.render'), <Text>a</Text>)",
      good: '<Text>a</Text>',
    },
  },
  'dirty-data': {
    'colour escapes': { story: notes, bad: read('text'), good: read(plain), says: 'colour escapes' },
    'a very long line': {
      story: notes,
      bad: read(`${plain} + ' '.repeat(60 - text.length)`),
      good: read(`${plain}.slice(0, 60).padEnd(60)`),
      says: 'very long line',
    },
    CJK: { story: notes, bad: read('btoa(text)'), good: read('encodeURIComponent(text)'), says: 'CJK' },
    'an empty file': {
      story: notes,
      bad: read('text.match(/[a-z]+/)[0]'),
      good: read("text.match(/[a-z]+/)?.[0] ?? 'nothing'"),
      says: 'is empty',
    },
    "a program's output": {
      story: { world: { process: [{ argv: ['jobs'], stdout: '{"title":"nightly build"}' }] } },
      bad: "<Text>{JSON.parse((await $.process.run(['jobs'])).stdout || '{}').title}</Text>",
      good: `<Text>{(text => ${plain})(JSON.parse((await $.process.run(['jobs'])).stdout || '{}').title ?? '')}</Text>`,
      says: 'colour escapes',
    },
    "git's output for people, and not for scripts": {
      story: { world: { project: 'sample' } },
      bad: "<Text>{(await $.process.run(['git', 'log', '--format=%s'])).stdout}</Text>",
      good: "<Text>{(await $.process.run(['git', 'branch', '--show-current'])).stdout}</Text>",
      says: 'colour escapes',
    },
    'the conversation': {
      before: [{ prompt: 'hello there' }],
      bad: '<Text>{said}</Text>',
      good: `<Text>{(text => ${plain})(said)}</Text>`,
      says: 'colour escapes',
    },
  },
  overflow: {
    'C3 a row wider than its parent': {
      bad: `<Box><Box flexShrink={0} width={22}><Text>a</Text></Box><Box flexShrink={0} width={20}><Text>b</Text></Box></Box>`,
      good: `<Box flexWrap="wrap"><Box flexShrink={0} width={22}><Text>a</Text></Box><Box flexShrink={0} width={20}><Text>b</Text></Box></Box>`,
      columns: 41,
    },
    'a list of Boxes that are too wide': {
      bad: rows(20, '<Box width={53}><Text>row {n}</Text></Box>'),
      good: rows(20, '<Box width="100%"><Text>row {n}</Text></Box>'),
      columns: 52,
    },
    'text that wraps out of a fixed height': {
      bad: column('<Box height={1}><Text>thirty characters in this line</Text></Box><Text>b</Text>'),
      columns: 29,
      good: column('<Box minHeight={1}><Text>thirty characters in this line</Text></Box><Text>b</Text>'),
    },
    'C4 a band taller than its room': {
      site: 'AbovePrompt',
      bad: rows(30, '<Text>row {n}</Text>'),
      good: rows('Math.min(30, e.props.maxRows)', '<Text>row {n}</Text>'),
    },
    'C6 bars that do not fit beside their text': {
      surface: 'vscode',
      bad: `<Box><Text>Use</Text>{[1, 2, 3].map(() => <Box flexShrink={0}><Svg alt="bar" width={120} height={10} source={${svg()}} /></Box>)}</Box>`,
      good: `<Box><Text>Use</Text>{[1, 2, 3].map(() => <Box flexShrink={0}><Svg alt="bar" width={60} height={10} source={${svg()}} /></Box>)}</Box>`,
    },
    "C8 an icon past the pane's left edge": {
      bad: '<Box><Box position="absolute" left={-1}><Text>[x]</Text></Box></Box>',
      good: '<Box><Box position="absolute" left={0}><Text>[x]</Text></Box></Box>',
    },
    'a hover card that is clipped': { bad: card('left'), good: card('right'), says: 'hover card' },
    'a hover card that is clipped on Desktop': { surface: 'desktop', bad: card('left'), good: card('right') },
    'a hover card below the last row of a band': {
      site: 'AbovePrompt',
      bad: `<Box key="chip" flexDirection="column"><Text>Quota</Text>${hoverCard('position="absolute" top={1}')}</Box>`,
      good: `<Box key="chip" flexDirection="column"><Text>Quota</Text>${hoverCard('')}</Box>`,
      says: 'loses 1 row',
    },
    'a bar that wraps': {
      bad: column("<Text>{'█'.repeat(30)} 40%</Text>"),
      good: column("<Text>Context used {'█'.repeat(20)} 40% of the window</Text>"),
      columns: 29,
    },
    'a rule that wraps on Desktop': {
      surface: 'desktop',
      bad: column("<Text>{'─'.repeat(70)}</Text>"),
      good: column("<Text>{'─'.repeat(12)}</Text>"),
    },
  },
  covered: {
    'a hover card under the next row': {
      bad: column(
        `<Box key="row"><Text>first</Text>${hoverCard('position="absolute" top={1}')}</Box><Text>second</Text>`,
      ),
      good: column(
        `<Box key="row"><Text>first</Text>${hoverCard('position="absolute" top={1} left={8}')}</Box><Text>second</Text>`,
      ),
      says: '"second"',
    },
  },
  'lost-text': {
    'C2 a message beside three Buttons': {
      site: 'AbovePrompt',
      bad: message('overflow="hidden"'),
      good: message('overflow="hidden" flexDirection="column"'),
    },
    'C7 a mode too long for its chip': {
      site: 'SessionMode',
      surface: 'desktop',
      bad: '<Text>reviewing pull request 4821 of the service</Text>',
      good: '<Text>reviewing 4821</Text>',
    },
  },
  'missing-element': {
    'an Svg in the terminal': {
      bad: column(`<Text>Use</Text><Svg alt="bar" source={${svg()}} />`),
      good: column(
        `<Text>Use</Text>{e.surface === 'terminal' ? <Text>40%</Text> : <Svg alt="bar" source={${svg()}} />}`,
      ),
    },
    'B5 a Link with no address': {
      bad: '<Link href="" label="docs" />',
      good: '<Link href="https://example.com" label="docs" />',
    },
  },
  'unreachable-rows': {
    'D1 a column that only the wheel moves': {
      surface: 'desktop',
      bad: rows(10, '<Text>file {offset + n}</Text>'),
      good: rows(60, '<Text>file {n}</Text>'),
    },
  },
  'needs-mono': {
    'A1 a character grid': {
      surface: 'desktop',
      bad: column("<Text>{'█  █'}</Text><Text>████</Text>"),
      good: `<Box mono flexDirection="column"><Text>{'█  █'}</Text><Text>████</Text></Box>`,
    },
    'A7 a bar of blocks': { surface: 'vscode', bad: '<Text>████████▍</Text>', good: '<Text mono>████████▍</Text>' },
    'bars that should line up, but not one alone': {
      surface: 'mobile',
      bad: column('<Text>cpu ████░░░░</Text><Text>mem ██░░░░░░</Text>'),
      good: column('<Text>cpu ████░░░░ 50%</Text>'),
    },
    'columns made of spaces': {
      surface: 'mobile',
      bad: column("{['a.ts', 'index.ts'].map(name => <Text>{name.padEnd(12)}2 kB</Text>)}"),
      good: column(
        "{['a.ts', 'index.ts'].map(name => <Box><Box width={12}><Text>{name}</Text></Box><Text>2 kB</Text></Box>)}",
      ),
    },
  },
  'low-contrast': {
    'a colour for the dark theme only': {
      bad: '<Text color="#ffff66">careful</Text>',
      good: '<Text color="subtle">careful</Text>',
      says: 'light theme',
    },
    'a hover colour that hides its text': {
      bad: '<Box key="row" hover={{ backgroundColor: "#303030" }}><Text>row</Text></Box>',
      good: '<Box key="row" hover={{ backgroundColor: "#303030" }}><Text hover={{ color: "#ffffff" }}>row</Text></Box>',
      says: 'under the pointer',
    },
    'E2 text on a card of its own colour': {
      surface: 'desktop',
      bad: '<Box backgroundColor="#202020"><Text>card</Text></Box>',
      good: '<Box backgroundColor="#202020"><Text color="#ffffff">card</Text></Box>',
    },
  },
  'unknown-color': {
    'E5 a terminal colour on Desktop': {
      surface: 'desktop',
      bad: '<Text color="ansi256(208)">a</Text>',
      good: '<Text color="#c65d00">a</Text>',
    },
    'E5 a misspelt colour': {
      bad: '<Text color="sucess">a</Text>',
      good: '<Text color="success">a</Text>',
      says: '"success"',
    },
  },
  'unknown-border': {
    rounded: {
      bad: '<Box borderStyle="rounded"><Text>a</Text></Box>',
      good: '<Box borderStyle="round"><Text>a</Text></Box>',
      says: '"round"',
    },
  },
  'duplicate-key': {
    'a Button in each row': {
      bad: rows(3, button('label="Open"')),
      good: rows(3, button('key={`open ${n}`} label="Open"')),
    },
  },
  'duplicate-hotkey': {
    'two Buttons': {
      bad: column(button('label="Save" hotkey="s"') + button('label="Skip" hotkey="s"')),
      good: column(button('label="Save" hotkey="s"') + button('label="Skip" hotkey="k"')),
    },
    'H2 two mods in the band': {
      site: 'AbovePrompt',
      story: { with: ['../neighbour'] },
      bad: button('label="Now" hotkey="n"'),
      good: button('label="Now" hotkey="w"'),
      says: 'none is pressed',
    },
  },
  'svg-alt': {
    'A9 an empty alt': {
      surface: 'desktop',
      bad: `<Svg alt="" source={${svg()}} />`,
      good: `<Svg alt="bar" source={${svg()}} />`,
    },
  },
  'svg-frame': {
    'A8 no width': {
      surface: 'desktop',
      story: { ignore: ['overflow'] },
      bad: `<Svg alt="bar" isInteractive source={${svg('style="color-scheme: light dark"')}} />`,
      good: `<Svg alt="bar" isInteractive width={100} source={${svg('style="color-scheme: light dark"')}} />`,
    },
    'E1 no colour scheme': {
      surface: 'desktop',
      bad: `<Svg alt="bar" isInteractive width={100} source={${svg()}} />`,
      good: `<Svg alt="bar" isInteractive width={100} source={${svg('style="color-scheme: light dark"')}} />`,
    },
  },
  'private-glyph': { 'a branch icon': { bad: "<Text>{'\\ue0a0'} main</Text>", good: '<Text>⎇ main</Text>' } },
  'near-limit': {
    'B7 more elements than Desktop takes': {
      surface: 'desktop',
      story: { seat: 'widget' },
      bad: rows(2500, '<Text>{n}</Text>'),
      good: rows(100, '<Text>{n}</Text>'),
    },
    'B8 too much text': {
      surface: 'desktop',
      story: { seat: 'widget' },
      bad: rows(120, "<Text>{'word '.repeat(200)}</Text>"),
      good: rows(12, "<Text>{'word '.repeat(200)}</Text>"),
    },
  },
}

export const cases = Object.entries(CASES).flatMap(([rule, named]) =>
  Object.entries(named).map(([name, rest]) => ({ rule, name, ...rest })),
)
