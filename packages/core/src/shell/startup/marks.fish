# Makes fish mark its prompts and commands. It is read after the user's files. The marks are described in Mark.ts.
set --global --unexport __ptyard_nonce $argv[1]

# Each function first hides $fish_trace, so that a trace shows little of it.
function __ptyard_started --on-event fish_preexec
    set --local fish_trace
    set --global __ptyard_generation $status_generation
    # A line that holds only comments runs nothing.
    if string match --quiet --regex '(?m)^\s*[^#\s]' -- $argv[1]
        printf '\e]133;C;ptyard=%s\a' $__ptyard_nonce >/dev/tty
    end
end

function __ptyard_ended --on-event fish_postexec
    set --local fish_trace
    set --local code $status
    # `set name value` and `job &` succeed, but leave $status as an earlier command set it.
    test "$status_generation" = "$__ptyard_generation"; and set code 0
    printf '\e]133;D;%s;ready=paste;ptyard=%s\a' $code $__ptyard_nonce >/dev/tty
    set --global __ptyard_is_marked yes
end

# The first prompt, and one after an empty line, follow no command.
function __ptyard_prompts --on-event fish_prompt
    set --local fish_trace
    set --query __ptyard_is_marked[1]; or printf '\e]133;D;;ready=paste;ptyard=%s\a' $__ptyard_nonce >/dev/tty
    set --global __ptyard_is_marked
end
