packages:
  - packages/*
  - apps/*

# Any script installs first, so a fresh clone needs one command.
verifyDepsBeforeRun: install

onlyBuiltDependencies:
  - bun
  - esbuild
  - node-pty

# Optional accelerators of @effect/platform that ptyard never loads.
ignoredBuiltDependencies:
  - "@parcel/watcher"
  - msgpackr-extract
  # Its binaries come prebuilt, in packages of their own.
  - koffi
