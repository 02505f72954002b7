"""What `import doublesix` offers: thin layers over the engine and the analytics."""
