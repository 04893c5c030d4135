"""`--in-process`: trusted Python bots play inside the workers, with no gRPC and no sandbox."""
