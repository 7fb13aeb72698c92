import type { ReactNode } from 'react'
import type { SiteFrame } from '../../../engine/protocol/frame.ts'
import type { Tree } from '../../../engine/protocol/tree.ts'
import { Icon } from '../chrome/icon.tsx'
import { SiteTree } from '../site/site-tree.tsx'
import { useStage } from '../stage.ts'
import { StyledRow } from './styled-row.tsx'

const markdown = (text: string): Tree => ({ type: 'Markdown', props: { text } })
const text = (color: string, words: string): Tree => ({ type: 'Text', props: { color }, children: [words] })
const button = (label: string, variant?: 'primary'): Tree => ({
  type: 'Button',
  props: { key: label, label, variant },
  press: { plugin: '', handle: 0 },
})

const REPLY = markdown(`## One request for all coupons
Every coupon was fetched on its own. They now come **in one request**, as [the API](https://example.com) allows:
\`\`\`ts
// A tenth of the time
const coupons = await fetchAll('coupons', 50)
\`\`\``)
const CLOSING = markdown('All 48 tests pass, and `checkout` takes 90 ms.')

const CHANGES: Tree = {
  type: 'Box',
  props: { flexDirection: 'column', gap: 1 },
  children: [
    text('text', 'src/checkout.ts'),
    text('inactive', 'src/coupons.ts'),
    text('subtle', 'Edited a minute ago'),
    text('success', '✓ Tests pass'),
    text('warning', '! Lint has a warning'),
    text('error', '✗ Deploy failed'),
    { type: 'Box', props: { marginTop: 1 }, children: [button('Commit', 'primary'), button('Discard')] },
  ],
}

const SITE = { id: 'sample', component: 'Pane', view: { offset: 0, isFocused: false, fields: {} } } as SiteFrame

function Sample({ tree }: { tree: Tree }): ReactNode {
  return <SiteTree site={SITE} tree={tree} stage={useStage()} />
}

/** Enough of a conversation to judge a theme by, until a story has one. No hook hears it. */
export function ThemeSampleRows(): ReactNode {
  return (
    <div className="host-sample theme-sample" inert>
      <StyledRow part="UserMessage" index={0}>
        <p data-words="Why is the checkout slow?" />
      </StyledRow>
      <StyledRow part="ToolUse" index={0}>
        <p className="host-sample-tool">
          <Icon name="right" />
          <span data-words="Read 3 files, ran 1 command" />
        </p>
      </StyledRow>
      <StyledRow part="AssistantMessage" index={0}>
        <Sample tree={REPLY} />
      </StyledRow>
      <StyledRow part="UserMessage" index={1}>
        <p data-words="Good. Run the tests" />
      </StyledRow>
      <StyledRow part="AssistantMessage" index={1}>
        <Sample tree={CLOSING} />
      </StyledRow>
    </div>
  )
}

/** Stands where the mod has no pane, to show a panel, the colours with a meaning, and buttons. */
export function ThemeSamplePane(): ReactNode {
  return (
    <div className="host-pane theme-sample" inert>
      <div className="host-pane-head">
        <span className="host-tab is-shown is-alone" data-words="Changes" />
      </div>
      <div className="site">
        <Sample tree={CHANGES} />
      </div>
    </div>
  )
}
