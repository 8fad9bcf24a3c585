version: "2"
linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocritic
    - lll
    - misspell
    - nilerr
    - revive
    - unconvert
    - unparam
  settings:
    depguard:
      # The layout: a package imports only those below it. Tests may import anything.
      rules:
        fixtures:
          files: ["$all", "!${base-path}/**/*test/*.go", "!${base-path}/**/testdata/**", "!$test"]
          deny:
            - {pkg: sinew/solver/testenv, desc: "only tests and fixtures use it"}
        panels:
          files: ["${base-path}/ui/internal/**", "!$test"]
          deny:
            - {pkg: sinew/ui/internal/panels, desc: "only ui knows the panels; they meet in the shell"}
        below-viewport:
          files: ["${base-path}/ui/internal/shell/**", "!$test"]
          deny:
            - {pkg: sinew/ui/internal/viewport, desc: "the viewport builds on the shell"}
            - {pkg: sinew/ui/internal/scene}
        below-shell:
          files: ["${base-path}/ui/internal/{scene,widget,form}/**", "!$test"]
          deny:
            - {pkg: sinew/ui/internal/shell, desc: "the shell builds on these"}
            - {pkg: sinew/ui/internal/viewport}
        toolkit:
          files: ["${base-path}/ui/internal/{kit,platform,gizmo}/**", "!$test"]
          list-mode: lax
          allow: [sinew/render, sinew/solver/anim, sinew/ui/internal/kit]
          deny:
            - {pkg: sinew/, desc: "the toolkit knows no document"}
        app:
          files: ["${base-path}/app/**", "!$test"]
          list-mode: lax
          allow: [sinew/app, sinew/assets, sinew/bake, sinew/solver]
          deny:
            - {pkg: sinew/, desc: "app draws nothing"}
        project:
          files: ["${base-path}/app/project/**", "!$test"]
          list-mode: lax
          allow: [sinew/app/reskin, sinew/app/words, sinew/assets, sinew/solver]
          deny:
            - {pkg: sinew/, desc: "opening comes before editing and baking"}
        bake:
          files: ["${base-path}/bake/**", "!$test"]
          list-mode: lax
          allow: [sinew/assets, sinew/bake, sinew/solver]
          deny:
            - {pkg: sinew/, desc: "bake sits below app, beside render"}
        render:
          files: ["${base-path}/render/**", "${base-path}/shaders/**", "!$test"]
          list-mode: lax
          allow: [sinew/assets/neutral, sinew/render, sinew/shaders, sinew/solver/anim]
          deny:
            - {pkg: sinew/, desc: "render knows no rig and no file format"}
        assets:
          files: ["${base-path}/assets/**", "!$test"]
          list-mode: lax
          allow: [sinew/assets, sinew/solver]
          deny:
            - {pkg: sinew/, desc: "assets sits just above solver"}
        formats:
          files: ["${base-path}/assets/**", "!${base-path}/assets/{spec,blender}/**", "!$test"]
          deny:
            - {pkg: sinew/solver$, desc: "only a spec and the add-on hold rigs"}
            - {pkg: sinew/solver/check}
            - {pkg: sinew/solver/rig}
            - {pkg: sinew/solver/tools}
        model:
          files: ["${base-path}/assets/neutral/**", "!$test"]
          deny:
            - {pkg: sinew/assets, desc: "the model knows no file format"}
        solver:
          files: ["${base-path}/solver/**", "!${base-path}/**/*test/*.go", "!$test"]
          list-mode: lax
          allow: [sinew/solver]
          deny:
            - {pkg: sinew/, desc: "solver is the lowest layer"}
        tools:
          files: ["${base-path}/solver/{tools,iktools}/**", "!$test"]
          deny:
            - {pkg: sinew/solver/check, desc: "check builds on the tools"}
        evaluation:
          files:
            - "${base-path}/solver/*.go"
            - "${base-path}/solver/{internal,inspect,rig}/**"
            - "!${base-path}/**/*test/*.go"
            - "!$test"
          deny:
            - {pkg: sinew/solver/tools, desc: "tools and checks build on the solver"}
            - {pkg: sinew/solver/check}
        stages:
          files: ["${base-path}/solver/internal/{constraint,dynamics,motion,plant}/**", "!$test"]
          deny:
            - {pkg: sinew/solver/internal/constraint, desc: "stages meet only in eval"}
            - {pkg: sinew/solver/internal/drive}
            - {pkg: sinew/solver/internal/dynamics}
            - {pkg: sinew/solver/internal/plant}
        mathematics:
          files: ["${base-path}/solver/internal/{ik,physics,cloth,footing,locomotion,spline}/**", "!$test"]
          deny:
            - {pkg: sinew/solver/rig, desc: "these work on numbers, not on rigs"}
            - {pkg: sinew/solver/internal/eval}
        skeletons:
          files: ["${base-path}/solver/{anim,anatomy,retarget,terrain,vrm}/**", "!$test"]
          deny:
            - {pkg: sinew/solver/rig, desc: "these know skeletons and clips, and no rig"}
            - {pkg: sinew/solver$}
            - {pkg: sinew/solver/internal/eval}
        workers:
          files: ["!**/solver/parallel/*.go"]
          deny:
            - pkg: golang.org/x/sync/errgroup
              desc: use solver/parallel, which hands a worker's panic to the goroutine that waits
    gocritic:
      enabled-checks: [ruleguard]
      settings:
        ruleguard:
          failOn: all
          rules: ${base-path}/solver/testenv/gorules/rules.go
    lll:
      line-length: 120
      tab-width: 4
  exclusions:
    rules:
      # What cannot wrap: struct tags, tests' raw JSON, and the paragraphs of a command's help.
      - linters: [lll]
        source: '`.*\w+:".*`'
      - linters: [lll]
        path: _test\.go$
        source: '`|^\s*[\[{]*"\w+": ?[\[{"\d]'
      - linters: [lll]
        path: ^cmd/sinew/
        source: '^(\treturn `|[A-Z-]| {4})'
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
