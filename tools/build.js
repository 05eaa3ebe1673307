console.log("Nothing to bundle yet.");
