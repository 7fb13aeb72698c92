import { Fragment, type MouseEvent, type PropsWithChildren, type ReactNode } from 'react'
import type { SiteFrame } from '../../../engine/protocol/frame.ts'
import { classNames } from '../class-names.ts'
import { FaultCard } from '../site/fault-card.tsx'
import { useStage } from '../stage.ts'
import { ThemeSampleRows } from '../theme/theme-sample.tsx'
import { FramedSite, isDrawn } from './framed-site.tsx'
import { Icon } from './icon.tsx'
import { CollapsedBand, QuestionCard, StatusLines, Toasts } from './notices.tsx'

type Slot = 'rows' | 'stack' | 'footer' | 'gutter' | 'menu'

function slotOf({ component, region }: SiteFrame): Slot | undefined {
  if (component === 'ContextMenu') return 'menu'
  if (component === 'PromptHint' || component === 'SessionMode') return 'footer'
  if (region === 'transcript') return 'rows'
  if (region === 'beside-prompt') return 'gutter'
  return region === 'pane' || region === 'backdrop' ? undefined : 'stack'
}

/** Stands in for the conversation until a story has one. No hook hears these rows. */
function SampleRows(): ReactNode {
  return (
    <div className="host-sample">
      <p className="host-sample-prompt" data-words="Why is the checkout slow?" />
      <p className="host-sample-tool">
        <Icon name="right" />
        <span data-words="Read 3 files, ran 1 command" />
      </p>
      <p data-words="Every coupon was fetched on its own. They now come in one request, which takes a tenth of the time." />
    </div>
  )
}

export function Composer(): ReactNode {
  const { text, ghost, isFocused } = useStage().frame.prompt
  return (
    <div className={classNames('host-composer', isFocused && 'has-keys')}>
      <Icon name="plus" />
      {text === '' ? (
        <p className="host-draft is-dim" data-words={ghost ?? 'Reply…'} />
      ) : (
        <p className="host-draft">{text}</p>
      )}
      <span className="host-send">
        <Icon name="up" />
      </span>
    </div>
  )
}

/** The transcript, the stack on the prompt, the prompt and its footer. `children` float over the transcript. */
export function Conversation({ children }: PropsWithChildren): ReactNode {
  const { frame, surface, send } = useStage()
  const sitesIn = (slot: Slot): SiteFrame[] => frame.sites.filter(site => slotOf(site) === slot)
  const drawn = (slot: Slot): ReactNode =>
    sitesIn(slot)
      .filter(site => isDrawn(site) || slot === 'menu')
      .map(site => <FramedSite key={site.id} site={site} />)
  const rows = sitesIn('rows')
  const hasReply = rows.some(({ component }) => component === 'AssistantMessage')
  const stackedFaults = frame.sites.filter(({ region }) => region !== 'pane' && region !== 'transcript')
  const giveKeysToPrompt = ({ target }: MouseEvent): void => {
    const isBare = target instanceof Element && !target.closest('[data-site], .host-card, .host-pane, button')
    if (isBare && !frame.prompt.isFocused) send({ type: 'blur' })
  }

  return (
    <div className="host-chat" onClick={giveKeysToPrompt}>
      <div className="host-stream">
        <div className="host-transcript" role="group" aria-label={`Conversation on ${surface}`} tabIndex={0}>
          <div className="host-rows">
            {frame.modTheme ? !hasReply && <ThemeSampleRows /> : rows.length === 0 && <SampleRows />}
            {rows.map(site => (
              <Fragment key={site.id}>
                {isDrawn(site) && <FramedSite site={site} />}
                {site.fault && <FaultCard fault={site.fault} />}
              </Fragment>
            ))}
          </div>
        </div>
        {children}
        {drawn('menu')}
        <Toasts />
      </div>
      <div className="host-dock">
        <div className="host-stack">
          {stackedFaults.map(({ id, fault }) => fault && <FaultCard key={id} fault={fault} />)}
          {drawn('stack')}
          <CollapsedBand />
          <QuestionCard />
          <Composer />
          <div className="host-footer">
            <StatusLines />
            {drawn('footer')}
          </div>
        </div>
        {drawn('gutter')}
      </div>
    </div>
  )
}
