import type { ReactNode } from 'react'
import type { SiteFrame } from '../../../engine/protocol/frame.ts'
import { plainText } from '../../../engine/protocol/limits.ts'
import type { StyledPart } from '../../../engine/protocol/mod-theme.ts'
import { classNames } from '../class-names.ts'
import { SiteBody } from '../site/site-body.tsx'
import { useStage } from '../stage.ts'
import { StyledRow } from '../theme/styled-row.tsx'
import { Backdrop } from './backdrop.tsx'
import { BesidePrompt } from './beside-prompt.tsx'
import { Icon } from './icon.tsx'
import { PaneTile } from './pane-tile.tsx'

type SiteProps = { site: SiteFrame }

const STYLED_PARTS: Partial<Record<SiteFrame['component'], StyledPart>> = {
  UserMessage: 'UserMessage',
  AssistantMessage: 'AssistantMessage',
  ToolUse: 'ToolUse',
  ToolGroup: 'ToolUse',
}
const PLUGIN_LIST = new Intl.ListFormat('en-GB')
const wordsOf = (prop: unknown): string => (typeof prop === 'string' ? prop : '')

/** An engine node with no stand-in draws nothing, so it gets no card or row either. */
export const isDrawn = ({ tree }: SiteFrame): boolean =>
  tree !== undefined && (tree.type !== 'engine' || Boolean(tree.children?.length))

function Band({ site }: SiteProps): ReactNode {
  const { surface } = useStage()
  const { plugins } = site
  return (
    <div className={classNames('host-card', 'host-band', site.view.isFocused && 'has-keys')}>
      {surface === 'vscode' && plugins.length > 0 && (
        <p className="host-caption">
          From the {PLUGIN_LIST.format(plugins)} {plugins.length === 1 ? 'plugin' : 'plugins'}
        </p>
      )}
      <SiteBody site={site} />
    </div>
  )
}

function AgentRow({ site }: SiteProps): ReactNode {
  const { surface } = useStage()
  // A phone keeps its own row, and draws what a mod adds under it.
  const keepsOwnRow = surface === 'mobile' && site.tree?.type !== 'engine'
  return (
    <div className="host-card host-agent">
      <p className="host-caption">{surface === 'vscode' ? 'Running subagents' : 'Background tasks'}</p>
      {keepsOwnRow && <p className="host-agent-label">{wordsOf(site.props.label)}</p>}
      <SiteBody site={site} />
    </div>
  )
}

function CommandRow({ site }: SiteProps): ReactNode {
  const name = wordsOf(site.props.name)
  const spellsName = site.tree !== undefined && plainText(site.tree).trim().replace(/^\//, '') === name
  return (
    <div className="host-card host-command">
      {site.plugins.length > 0 && <Icon name="blocks" />}
      <SiteBody site={site} />
      {!spellsName && <span>/{name}</span>}
      <span className="host-command-description">{wordsOf(site.props.description)}</span>
    </div>
  )
}

/** A theme styles the rows that the app draws itself. */
function Row({ site }: SiteProps): ReactNode {
  const { frame } = useStage()
  const part = STYLED_PARTS[site.component]
  const body = <SiteBody site={site} />
  const className = classNames('host-row', site.component === 'ToolResult' && 'follows')
  if (!frame.modTheme || !part || site.tree?.type !== 'engine') return <div className={className}>{body}</div>
  const index = frame.sites
    .filter(({ component }) => component === site.component)
    .findIndex(({ id }) => id === site.id)
  return (
    <StyledRow part={part} index={Math.max(0, index)}>
      {body}
    </StyledRow>
  )
}

/** A site inside whatever its surface draws round it. */
export function FramedSite({ site }: SiteProps): ReactNode {
  const body = <SiteBody site={site} />
  if (site.region === 'pane') return <PaneTile site={site} />
  if (site.region === 'band') return <Band site={site} />
  if (site.region === 'backdrop') return <Backdrop site={site} />
  if (site.region === 'beside-prompt') return <BesidePrompt site={site} />
  switch (site.component) {
    case 'AgentRow':
      return <AgentRow site={site} />
    case 'CommandRow':
      return <CommandRow site={site} />
    case 'AskUserQuestion':
      return <div className="host-card host-dialog">{body}</div>
    case 'SessionMode':
      return <div className="host-chip">{body}</div>
    case 'ContextMenu':
      return (
        <div className="host-menu">
          <span className="host-menu-row is-own">Copy</span>
          {body}
        </div>
      )
    default:
      return <Row site={site} />
  }
}
