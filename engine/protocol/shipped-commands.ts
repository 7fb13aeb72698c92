/** Slash commands that Claude Code keeps for itself. Each was offered to its validator, so there may be more. */
export const SHIPPED_COMMANDS: ReadonlySet<string> = new Set(
  `add-dir advisor agents allowed-tools android app artifacts autocompact autofix-pr background bashes batch bg
  branch break-reminder brief btw bug cd checkpoint checkup chrome claude-api clear code-review color commit compact
  config context continue copy cost daemon dataviz debug deep-research design design-sync desktop diff doctor effort
  exit export extra-usage fast feedback fewer-permission-prompts focus fork goal heapdump help hooks ide import init
  insights install-github-app install-slack-app ios keybindings keybindings-help list-agents login logout loop
  marketplace mcp memory mobile model name new output-style passes peers permissions plan plugin plugins
  plugin-authoring powerup privacy-settings proactive quit radio rc recap release-notes reload-plugins reload-skills
  remote-control remote-env rename reset restart resume review rewind routines run run-skill-generator sandbox
  schedule scroll-speed security-review session settings setup-bedrock setup-vertex share simplify skill-doctor
  skills stats status statusline stickers stop subtask tasks team-onboarding teleport terminal-setup theme tp tui
  ultrareview undo update update-config upgrade usage usage-credits verify vim voice web-setup wellbeing workflows`.split(
    /\s+/,
  ),
)

/** Those that a session has under Desktop or VS Code, as it lists them there. */
const HOSTED = `agents autocompact batch checkup claude-api clear code-review color compact config context cost dataviz
  debug deep-research diff doctor effort fast fewer-permission-prompts focus goal heapdump init insights keybindings-help
  list-agents loop mcp model name new output-style peers plugin-authoring proactive recap reload-plugins reload-skills
  rename reset review run run-skill-generator security-review settings simplify stats team-onboarding update-config
  usage verify`.split(/\s+/)

/** Under an app, such a name is still taken, and running it raises nothing. */
export const isTerminalCommand = (name: string): boolean => SHIPPED_COMMANDS.has(name) && !HOSTED.includes(name)
