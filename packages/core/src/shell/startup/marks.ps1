# Makes PowerShell mark its prompts and commands. It is read after the user's profile. The marks are described in Mark.ts.
param([string] $Nonce)

$global:__ptyard = @{ Nonce = $Nonce; Prompt = $null; LastError = $null; Succeeded = $true }

function global:__ptyard_mark([string] $Payload) {
  [Console]::Write("$([char]27)]133;$Payload;ptyard=$($global:__ptyard.Nonce)$([char]7)")
}

# PowerShell has `$?` for every command, and a code only for a program. An error of its own counts as 1.
function global:__ptyard_code([bool] $Succeeded) {
  if ("$(Get-History -Count 1 | ForEach-Object ExecutionStatus)" -eq 'Stopped') { return 130 }
  if ($Succeeded -and $global:__ptyard.Succeeded) { return 0 }
  $hasNewError = -not [object]::ReferenceEquals(($global:Error | Select-Object -First 1), $global:__ptyard.LastError)
  $code = Get-Variable -Name LASTEXITCODE -Scope Global -ValueOnly -ErrorAction Ignore
  if ($hasNewError -or -not $code) { 1 } else { $code -band 255 }
}

# The output ends where the prompt begins. A command may replace the prompt, so this is done before each line is read.
function global:__ptyard_wrap_prompt {
  if ("$function:prompt".Contains('__ptyard_mark')) { return }
  $users = $function:prompt
  $function:global:prompt = {
    $succeeded = $?
    __ptyard_mark 'A;'
    # The user's prompt must see the command's own `$?`.
    if (-not $succeeded) { Write-Error '' -ErrorAction Ignore }
    & $users
  }.GetNewClosure()
}

# PowerShell calls this for each line, once the prompt is drawn.
function global:PSConsoleHostReadLine {
  $succeeded = $?
  __ptyard_mark "D;$(__ptyard_code $succeeded);in=pwsh;blocks"
  __ptyard_wrap_prompt
  $line = [Microsoft.PowerShell.PSConsoleReadLine]::ReadLine($Host.Runspace, $ExecutionContext, $succeeded)
  $faults = $null
  $null = [Management.Automation.Language.Parser]::ParseInput($line, [ref] $null, [ref] $faults)
  $global:__ptyard.LastError = $global:Error | Select-Object -First 1
  $global:__ptyard.Succeeded = $true
  # A line that holds only comments, or has a syntax error, runs nothing.
  if (-not $faults -and $line -match '(?m)^\s*[^#\s]') { __ptyard_mark 'C' }
  $line
}

__ptyard_wrap_prompt
