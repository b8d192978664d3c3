# Pushing the tag v<version> publishes the package archive, and an egg that installs it.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  check:
    uses: ./.github/workflows/ci.yml

  publish:
    needs: check
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - name: Check that the tag names the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - name: Pack and stamp the egg
        run: |
          npm pack
          mv ai-haikaru-*.tgz ai-haikaru.tgz
          npm run egg -- --source "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME/ai-haikaru.tgz"
      - name: Publish
        run: gh release create "$GITHUB_REF_NAME" ai-haikaru.tgz egg-ai-haikaru.json --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
